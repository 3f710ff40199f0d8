# One node and its three services. NOT RUN WITH A CONTAINER ENGINE: see "Containers" in docs/operations.md,
# which also shows how to write the .env that belongs beside this file.

name: seckill

services:
  seckill:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    environment:
      SECKILL_MYSQL_URL: mysql://seckill:${MYSQL_PASSWORD:?}@mysql:3306/seckill?tls=off
      SECKILL_REDIS_URL: redis://:${REDIS_PASSWORD:?}@redis:6379
      SECKILL_RABBITMQ_URL: amqp://seckill:${RABBITMQ_PASSWORD:?}@rabbitmq:5672/%2F
      SECKILL_SECRET: ${SECKILL_SECRET:?}
    ports:
      - 127.0.0.1:8080:8080
    ulimits:
      nofile: 131072
    stop_grace_period: 30s
    restart: unless-stopped
    depends_on:
      mysql: {condition: service_healthy}
      redis: {condition: service_healthy}
      rabbitmq: {condition: service_healthy}

  mysql:
    image: mariadb:10.11
    command: [--innodb-buffer-pool-size=1G, --innodb-log-file-size=512M, --max-connections=500, --max-allowed-packet=64M]
    environment:
      MARIADB_RANDOM_ROOT_PASSWORD: "yes"
      MARIADB_DATABASE: seckill
      MARIADB_USER: seckill
      MARIADB_PASSWORD: ${MYSQL_PASSWORD:?}
    volumes: [mysql:/var/lib/mysql]
    healthcheck:
      test: [CMD, healthcheck.sh, --connect, --innodb_initialized]
      interval: 5s
      start_period: 2m
    stop_grace_period: 1m
    restart: unless-stopped

  redis:
    image: redis:8
    command: [redis-server, /etc/redis.conf]
    configs: [{source: redis, target: /etc/redis.conf}]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    volumes: [redis:/data]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

  rabbitmq:
    image: rabbitmq:4
    # Its data is filed under the host's name.
    hostname: rabbitmq
    environment:
      RABBITMQ_DEFAULT_USER: seckill
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?}
    volumes: [rabbitmq:/var/lib/rabbitmq]
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/5672"]
      interval: 15s
      start_period: 2m
    restart: unless-stopped

configs:
  redis:
    content: |
      dir /data
      requirepass ${REDIS_PASSWORD:?}
      appendonly yes
      appendfsync always
      save ""
      maxmemory-policy noeviction

volumes:
  mysql:
  redis:
  rabbitmq:
