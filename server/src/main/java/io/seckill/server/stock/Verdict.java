package io.seckill.server.stock;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.OrderId;

/** What became of an attempt to buy. */
public sealed interface Verdict {

    record Won(OrderId id, OrderStatus status) implements Verdict {}

    /** The shopper's order from an earlier attempt. */
    record Repeat(OrderId id, OrderStatus status) implements Verdict {}

    /** The attempt's key made an order that has ended. Only the ledger knows how. */
    record Ended() implements Verdict {}

    record Refused(ErrorCode code) implements Verdict {}
}
