package io.seckill.db.local;

/** One of the three local services. */
public enum Service {
    MYSQL,
    REDIS,
    RABBITMQ
}
