package io.seckill.server.ledger;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.order.OrderStatus;
import java.util.HexFormat;
import java.util.List;

/** The lines by which the ledger tells a gate what changed. A rebuild replays a snapshot in the same words. */
public final class Changes {
    /** The letters of markers, from a. {@code gate.lua} knows them too, and Redis keeps them across an upgrade. */
    private static final List<OrderStatus> BY_LETTER = List.of(
            OrderStatus.QUEUED,
            OrderStatus.HELD,
            OrderStatus.PAID,
            OrderStatus.REFUNDED,
            OrderStatus.CANCELLED,
            OrderStatus.EXPIRED,
            OrderStatus.REJECTED,
            OrderStatus.ENTERED,
            OrderStatus.WAITLISTED);

    private Changes() {}

    public static String limits(GateRow gate) {
        return "limits " + requireNonNullElse(gate.slotLimit(), 0) + " " + requireNonNullElse(gate.campaignLimit(), 0);
    }

    public static String terms(SaleRow sale) {
        String state =
                sale.phase() != Phase.LIVE ? "ended" : sale.paused() ? "paused" : sale.isDraw() ? "draw" : "live";
        return "terms " + Long.toHexString(sale.id()) + " " + state + " " + sale.startsAt() + " " + sale.endsAt() + " "
                + sale.maxQuantity() + " " + sale.maxLapsedHolds();
    }

    public static String add(long saleId, int units) {
        return "add " + Long.toHexString(saleId) + " " + units;
    }

    /** Only in a snapshot: otherwise the gate makes its own markers. */
    public static String hold(OrderId id, long shopperId, int quantity, OrderStatus status) {
        return "hold " + order(id, shopperId) + HexFormat.of().toHexDigits((byte) quantity) + letter(status);
    }

    static String mark(OrderId id, long shopperId, OrderStatus status) {
        return "mark " + order(id, shopperId) + " " + letter(status);
    }

    static String drop(OrderId id, long shopperId) {
        return "drop " + order(id, shopperId);
    }

    public static String lapse(long saleId, long shopperId) {
        return "lapse " + Long.toHexString(saleId) + " " + Long.toHexString(shopperId);
    }

    /** Changes nothing, but raises the change number, which tells an audit that the ledger moved under it. */
    static String nothing() {
        return "nothing";
    }

    private static String order(OrderId id, long shopperId) {
        return Long.toHexString(id.saleId()) + " " + Long.toHexString(shopperId) + " "
                + HexFormat.of().toHexDigits(id.serial());
    }

    private static char letter(OrderStatus status) {
        return (char) ('a' + BY_LETTER.indexOf(status));
    }

    public static OrderStatus status(char letter) {
        return BY_LETTER.get(letter - 'a');
    }
}
