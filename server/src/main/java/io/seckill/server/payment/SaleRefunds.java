package io.seckill.server.payment;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.Refund;
import io.seckill.model.payment.RefundOrigin;
import io.seckill.model.payment.SaleRefund;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.books.BookedOrder;
import io.seckill.server.books.BookedPayment;
import io.seckill.server.books.Exits;
import io.seckill.server.books.Money;
import io.seckill.server.books.Phase;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.order.HoldsBeingPaid;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Calls off a sale that has ended: cancels its holds, closing their attempts first, and then refunds its paid orders. Calls await. */
final class SaleRefunds {

    /** So that the sale's books are never locked for long. */
    private static final int ORDERS_PER_STEP = 100;

    private static final int HOLDS_PER_STEP = 1000;

    private static final String DISPUTED =
            "EXISTS (SELECT 1 FROM disputes d WHERE d.sale_id = p.sale_id AND d.serial = p.serial AND d.state <> 'won')";

    private record Progress(boolean restock, long lastSerial) {}

    private final Database database;
    private final Ledger ledger;
    private final Refunds refunds;

    /** How far each sale's present pass over its holds has come. One that is forgotten only starts again. */
    private final Map<Long, Long> lastCancelled = new ConcurrentHashMap<>();

    SaleRefunds(Database database, Ledger ledger, Refunds refunds) {
        this.database = database;
        this.ledger = ledger;
        this.refunds = refunds;
    }

    /** Asking again takes up what is left, such as a payment whose dispute has been won since. */
    SaleRefund begin(long saleId, Refund refund) {
        return ledger.onSale(saleId, (books, sale) -> {
            if (sale.phase() == Phase.WAITLIST && books.nowMillis() >= requireNonNull(sale.waitlistEndsAt())) {
                throw new Refusal(ErrorCode.WRONG_STATE, "The sale's waitlist is being closed; try again in a moment");
            }
            if (sale.phase() != Phase.CLOSED) {
                throw new Refusal(ErrorCode.WRONG_STATE, "End the sale first, and its waitlist if it has one");
            }
            Sql sql = books.sql();
            sql.update("REPLACE INTO sale_refunds VALUES (?, ?, -1)", saleId, refund.restock());
            int holds = (int) sql.number("SELECT COUNT(*) FROM orders WHERE sale_id = ? AND status = 'held'", saleId);
            return sql.first(
                            "SELECT SUM(NOT disputed AND built_in), SUM(NOT disputed AND NOT built_in), SUM(disputed) FROM (SELECT "
                                    + DISPUTED + " AS disputed, p.source IN ('stripe', 'alipay', 'wechat') AS built_in"
                                    + " FROM payments p WHERE p.sale_id = ? AND p.state = 'kept') kept",
                            row -> new SaleRefund(holds, row.getInt(1), row.getInt(2), row.getInt(3)),
                            saleId)
                    .orElseThrow();
        });
    }

    /** Takes each sale a step further, and says whether any can take another at once. */
    boolean advance() {
        boolean more = false;
        for (long saleId : database.ids("SELECT sale_id FROM sale_refunds")) {
            more |= ledger.transaction(books -> step(books, saleId));
        }
        return more;
    }

    private boolean step(Books books, long saleId) {
        books.lockSales(List.of(saleId));
        Sql sql = books.sql();
        SaleRow sale = books.find(saleId).orElse(null);
        Progress progress = sql.first(
                        "SELECT restock, last_serial FROM sale_refunds WHERE sale_id = ?",
                        row -> new Progress(row.getBoolean(1), row.getLong(2)),
                        saleId)
                .orElse(null);
        if (sale != null && progress != null && sale.held() > 0) {
            return cancelSome(books, sale);
        }
        List<PaymentRow> some = sale == null || progress == null
                ? List.of()
                : sql.list(
                        "SELECT * FROM payments p FORCE INDEX (PRIMARY) WHERE sale_id = ? AND serial > ? AND state = 'kept' AND NOT "
                                + DISPUTED + " ORDER BY serial LIMIT ?",
                        PaymentRow::read,
                        saleId,
                        progress.lastSerial,
                        ORDERS_PER_STEP);
        if (sale == null || progress == null || some.isEmpty()) {
            sql.update("DELETE FROM sale_refunds WHERE sale_id = ?", saleId);
            return false;
        }
        some.forEach(payment -> refund(new RefundBook(books, sale, payment.orderId()), payment, progress.restock));
        sql.update(
                "UPDATE sale_refunds SET last_serial = ? WHERE sale_id = ?",
                some.getLast().orderId().serial(),
                saleId);
        return true;
    }

    private boolean cancelSome(Books books, SaleRow sale) {
        String orders = "sale_id = " + sale.id();
        String ahead = "serial > " + requireNonNullElse(lastCancelled.remove(sale.id()), -1L);
        List<BookedOrder> unpaid = HoldsBeingPaid.lockOthers(books.sql(), orders, ahead, HOLDS_PER_STEP);
        if (unpaid.size() == HOLDS_PER_STEP) {
            lastCancelled.put(sale.id(), unpaid.getLast().serial());
        }
        HoldsBeingPaid.askToClose(books.sql(), orders, books.nowMillis());
        Set<Long> paying = HoldsBeingPaid.serials(books.sql(), orders);
        List<BookedOrder> free = unpaid.stream()
                .filter(order -> !paying.contains(order.serial()))
                .toList();
        if (!free.isEmpty()) {
            books.apply(sale, Exits.callOff(books.of(sale), free));
        }
        return !free.isEmpty();
    }

    /** Units that have been shipped do not come back by this. What no provider can send is listed as owed. */
    private void refund(RefundBook book, PaymentRow payment, boolean restock) {
        Books books = book.books();
        Purse purse = book.purse();
        OrderRow order = OrderRow.find(books.sql(), payment.orderId()).orElseThrow();
        BookedPayment booked = purse.booked(payment);
        boolean unitsBack = restock && order.status() == OrderStatus.PAID && order.trackingNumber() == null;
        books.apply(
                book.sale(),
                Money.refund(
                        books.of(book.sale()), order.booked(), List.of(booked), booked, booked.leftMinor(), unitsBack));
        if (booked.leftMinor() == 0) {
            books.apply(book.sale(), Money.afterRefund(booked, payment.refundedMinor()));
        } else if (refunds.canSend(books.sql(), payment)) {
            book.add(Ids.next(), purse, payment, RefundOrigin.STAFF, booked.leftMinor(), unitsBack);
        } else {
            book.note(WebhookEvent.ORDER_REFUND_DUE, Ids.PAYMENT.format(payment.id()));
        }
    }
}
