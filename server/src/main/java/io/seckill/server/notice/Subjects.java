package io.seckill.server.notice;

import static java.util.Objects.requireNonNull;

import io.seckill.model.Ids;
import io.seckill.model.notice.NoticeKind;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.PaymentState;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.Waitlist;
import io.seckill.server.outbox.NoticeRow;
import io.seckill.server.payment.PaymentRow;
import io.seckill.server.platform.Sql;
import io.seckill.server.sale.Listing;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a round of notices is about, read in a few statements. */
final class Subjects {
    record Money(Facts.Charges charges, String currency) {}

    private record Wish(long saleId, long shopperId) {}

    private final Map<Long, Listing> sales = new HashMap<>();
    private final Map<OrderId, OrderRow> orders = new HashMap<>();
    private final Map<Long, Contact> contacts;
    private final Set<Wish> wishes = new HashSet<>();
    private final Map<OrderId, Money> receipts = new HashMap<>();
    private final Map<String, Money> refunds = new HashMap<>();
    private final Map<OrderId, Integer> positions = new HashMap<>();

    /** There must be at least one notice. Awaits. */
    Subjects(Sql sql, List<NoticeRow> notices) {
        Set<Long> saleIds = notices.stream().map(NoticeRow::saleId).collect(Collectors.toSet());
        Listing.where(sql, "s.id IN " + Sql.in(saleIds))
                .forEach(sale -> sales.put(sale.row().id(), sale));
        contacts = Contact.of(sql, notices.stream().map(NoticeRow::shopperId).toList());
        withOrders(notices, EnumSet.allOf(NoticeKind.class), ids -> orders.putAll(OrderRow.findAll(sql, ids)));
        withOrders(notices, Set.of(NoticeKind.RECEIPT), ids -> readPayments(sql, ids));
        withOrders(notices, Set.of(NoticeKind.REFUNDED), ids -> readRefunds(sql, ids));
        withOrders(notices, Set.of(NoticeKind.NOT_DRAWN), ids -> readPositions(sql, ids));
        List<Long> reminded = notices.stream()
                .filter(notice -> notice.orderId() == null)
                .map(NoticeRow::shopperId)
                .toList();
        if (!reminded.isEmpty()) {
            sql.each(
                    "SELECT sale_id, shopper_id FROM reminders WHERE sale_id IN " + Sql.in(saleIds)
                            + " AND shopper_id IN " + Sql.in(reminded),
                    row -> wishes.add(new Wish(row.getLong(1), row.getLong(2))));
        }
    }

    private static void withOrders(List<NoticeRow> notices, Set<NoticeKind> kinds, Consumer<List<OrderId>> read) {
        List<OrderId> ids = notices.stream()
                .filter(notice -> kinds.contains(notice.kind()))
                .flatMap(notice -> Stream.ofNullable(notice.orderId()))
                .toList();
        if (!ids.isEmpty()) {
            read.accept(ids);
        }
    }

    private void readPayments(Sql sql, List<OrderId> ids) {
        for (PaymentRow payment : PaymentRow.of(sql, ids)) {
            Money money = new Money(
                    new Facts.Charges(
                            payment.amountMinor(),
                            payment.shippingMinor(),
                            payment.taxMinor(),
                            payment.includedTaxMinor()),
                    payment.currency());

            if (payment.state() == PaymentState.KEPT) {
                receipts.put(payment.orderId(), money);
            }
        }
    }

    private void readRefunds(Sql sql, List<OrderId> ids) {
        sql.each(
                "SELECT id, amount_minor, currency FROM refunds WHERE state = 'succeeded' AND "
                        + OrderId.condition(ids),
                row -> refunds.put(
                        Ids.REFUND.format(row.getLong(1)),
                        new Money(Facts.Charges.of(row.getLong(2)), row.getString(3))));
    }

    private void readPositions(Sql sql, List<OrderId> ids) {
        ids.stream()
                .flatMap(id -> Stream.ofNullable(orders.get(id)))
                .filter(order -> order.status() == OrderStatus.WAITLISTED)
                .collect(Collectors.groupingBy(order -> order.id().saleId()))
                .forEach((saleId, waiting) -> {
                    IntUnaryOperator position = Waitlist.positions(sql, saleId);
                    waiting.forEach(
                            order -> positions.put(order.id(), position.applyAsInt(requireNonNull(order.place()))));
                });
    }

    Listing sale(NoticeRow notice) {
        return requireNonNull(sales.get(notice.saleId()));
    }

    @Nullable
    OrderRow order(NoticeRow notice) {
        return orders.get(notice.orderId());
    }

    Contact contact(NoticeRow notice) {
        return contacts.getOrDefault(notice.shopperId(), Contact.NONE);
    }

    boolean wantsReminder(NoticeRow notice) {
        return wishes.contains(new Wish(notice.saleId(), notice.shopperId()));
    }

    /** What was paid, or what went back. A refund that has failed after all has none. */
    Optional<Money> money(NoticeRow notice) {
        return Optional.ofNullable(
                switch (notice.kind()) {
                    case RECEIPT -> receipts.get(notice.orderId());
                    case REFUNDED -> refunds.get(notice.detail());
                    default -> null;
                });
    }

    @Nullable
    Integer position(NoticeRow notice) {
        return positions.get(notice.orderId());
    }
}
