/** The private MySQL, Redis and RabbitMQ that {@code seckill up}, the benchmark and the tests run. */
@NullMarked
package io.seckill.db.local;

import org.jspecify.annotations.NullMarked;
