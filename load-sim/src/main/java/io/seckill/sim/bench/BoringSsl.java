package io.seckill.sim.bench;

import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.ApplicationProtocolNames;
import io.netty.handler.ssl.OpenSslContextOption;
import io.netty.handler.ssl.OpenSslSessionContext;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.net.SSLEngineOptions;
import io.vertx.core.spi.tls.SslContextFactory;
import java.nio.file.Path;
import javax.net.ssl.SSLException;

/** TLS 1.3 at its cheapest, for the load and the yardstick. The caller releases each context. */
final class BoringSsl {
    private BoringSsl() {}

    /** X25519 alone, since not every nginx has the post-quantum exchange that a node would choose. */
    static SslContext client(HttpVersion version) throws SSLException {
        return build(
                SslContextBuilder.forClient()
                        .option(OpenSslContextOption.GROUPS, new String[] {"x25519"})
                        .trustManager(InsecureTrustManagerFactory.INSTANCE)
                        .endpointIdentificationAlgorithm(null),
                version == HttpVersion.HTTP_2 ? ApplicationProtocolNames.HTTP_2 : ApplicationProtocolNames.HTTP_1_1);
    }

    static SslContext server(Path chain, Path key) throws SSLException {
        return build(
                SslContextBuilder.forServer(chain.toFile(), key.toFile()),
                ApplicationProtocolNames.HTTP_2,
                ApplicationProtocolNames.HTTP_1_1);
    }

    private static SslContext build(SslContextBuilder side, String... protocols) throws SSLException {
        SslContext context = side.sslProvider(SslProvider.OPENSSL_REFCNT)
                .option(OpenSslContextOption.USE_TASKS, false)
                .protocols("TLSv1.3")
                .applicationProtocolConfig(new ApplicationProtocolConfig(
                        ApplicationProtocolConfig.Protocol.ALPN,
                        ApplicationProtocolConfig.SelectorFailureBehavior.NO_ADVERTISE,
                        ApplicationProtocolConfig.SelectedListenerFailureBehavior.ACCEPT,
                        protocols))
                .build();
        ((OpenSslSessionContext) context.sessionContext()).setSessionCacheEnabled(false);
        return context;
    }

    /** Has Vert.x use the context, in place of one that it would build. */
    static SSLEngineOptions engine(SslContext context) {
        return new SSLEngineOptions() {
            @Override
            public SSLEngineOptions copy() {
                return this;
            }

            @Override
            public SslContextFactory sslContextFactory() {
                return () -> context;
            }
        };
    }
}
