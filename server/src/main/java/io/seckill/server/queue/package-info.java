/** RabbitMQ between the gate and the ledger. It is only transport: the gate's outbox keeps what it loses. */
@NullMarked
package io.seckill.server.queue;

import org.jspecify.annotations.NullMarked;
