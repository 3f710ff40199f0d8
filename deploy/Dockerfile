# One node. "Containers" in docs/operations.md says what has been tried.
# In the checkout: docker build -f deploy/Dockerfile -t seckill .

FROM maven:3.10-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN mvn -B -q -Dquick -Dmaven.test.skip -pl server -am package \
    && mkdir -p release/lib release/scripts \
    && cp -R server/target/lib release/lib/server \
    && cp server/target/server-*.jar release/lib/server/ \
    && cp scripts/install.sh scripts/release.sh release/scripts/ \
    && cp seckill LICENSE release/

FROM eclipse-temurin:25-jre
COPY --from=build /source/release /opt/seckill
USER 10001:10001
ENV SECKILL_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=5s --start-period=2m CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/${SECKILL_PORT:-8080} && printf 'GET /health/ready HTTP/1.1\\r\\nHost: localhost\\r\\n\\r\\n' >&3 && head -c 12 <&3 | grep -q ' 200'"]
ENTRYPOINT ["/opt/seckill/seckill"]
CMD ["serve"]
