package io.seckill.server.delivery;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.Books;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Holds households to a sale's limit. An order counts from when its payment begins until it gives up its units, so a
 * purchase pays nothing for the limit, and a sale without one runs no statement here.
 */
public final class Households {

    public static final Refusal OVER_LIMIT = new Refusal(
            ErrorCode.HOUSEHOLD_LIMIT,
            "Other orders with this delivery address, proven phone or mailbox have used up the sale's limit per household");

    /** Money that has been taken for an order. */
    public interface Payment {
        OrderId orderId();

        /** Where the parcel then goes; null for the order's own address. */
        @Nullable
        PostalAddress pricedFor();
    }

    /** A batch of payments, each judged as if those before it had been stored. */
    public static final class Takings {
        private final IdentityHashMap<Payment, HouseholdTally.Bid> bids;
        private final HouseholdTally tally;

        private Takings(Sql sql, IdentityHashMap<Payment, HouseholdTally.Bid> bids) {
            this.bids = bids;
            tally = HouseholdTally.lock(sql, bids.values());
        }

        public boolean refuses(Payment payment) {
            HouseholdTally.Bid bid = bids.get(payment);
            return bid != null && !tally.hasAdded(bid) && !tally.allows(bid);
        }

        /** The payment pays its order. */
        public void add(Payment payment) {
            Optional.ofNullable(bids.get(payment)).ifPresent(tally::add);
        }

        public void store() {
            tally.store();
        }
    }

    private Households() {}

    /** For a caller that has locked the payments' sales. Most were counted when they began; a checkout may not have asked. */
    public static Takings takings(Books books, List<? extends Payment> batch) {
        List<? extends Payment> limited = batch.stream()
                .filter(payment -> books.find(payment.orderId().saleId())
                        .filter(Households::limits)
                        .isPresent())
                .toList();
        IdentityHashMap<Payment, HouseholdTally.Bid> bids = new IdentityHashMap<>();
        if (!limited.isEmpty()) {
            Sql sql = books.sql();
            List<OrderId> ids = limited.stream().map(Payment::orderId).toList();
            // Locked, so that no address changes meanwhile.
            List<OrderRow> orders =
                    sql.list("SELECT * FROM orders WHERE " + OrderId.condition(ids) + " FOR UPDATE", OrderRow::read);
            Map<OrderId, OrderRow> held = orders.stream()
                    .filter(order -> order.status() == OrderStatus.HELD)
                    .collect(Collectors.toMap(OrderRow::id, order -> order));
            Map<OrderId, DeliveryDetails> details = Details.of(sql, ids);
            for (Payment payment : limited) {
                OrderRow order = held.get(payment.orderId());
                if (order != null) {
                    DeliveryDetails own = requireNonNull(details.get(order.id()));
                    PostalAddress pricedFor = payment.pricedFor();
                    bids.put(
                            payment,
                            new HouseholdTally.Bid(
                                    books.find(order.id().saleId()).orElseThrow(),
                                    order,
                                    pricedFor == null ? own : new DeliveryDetails(pricedFor, own.invoice())));
                }
            }
        }
        return new Takings(books.sql(), bids);
    }

    /** Counts a held order whose payment is about to begin, or refuses. For a transaction that has locked its row. */
    public static void require(Sql sql, SaleRow sale, OrderRow order, DeliveryDetails details) {
        if (!admit(sql, sale, order, details)) {
            throw OVER_LIMIT;
        }
    }

    /** As {@link #require}, but says whether it did. */
    static boolean admit(Sql sql, SaleRow sale, OrderRow order, DeliveryDetails details) {
        if (!limits(sale)) {
            return true;
        }
        HouseholdTally.Bid bid = new HouseholdTally.Bid(sale, order, details);
        HouseholdTally tally = HouseholdTally.lock(sql, List.of(bid));
        if (!tally.allows(bid)) {
            return false;
        }
        tally.add(bid);
        tally.store();
        return true;
    }

    /** As things stand; it locks and counts nothing. */
    public static boolean allow(Sql sql, SaleRow sale, OrderRow order, DeliveryDetails details) {
        if (!limits(sale) || !hasUnits(order)) {
            return true;
        }
        HouseholdTally.Bid bid = new HouseholdTally.Bid(sale, order, details);
        return HouseholdTally.read(sql, List.of(bid)).allows(bid);
    }

    /** An order that counts already, or is paid, now counts at its new address. For a transaction that has locked its row. */
    static void move(Sql sql, SaleRow sale, OrderRow order, DeliveryDetails details, boolean evenIfOverLimit) {
        if (!limits(sale) || !hasUnits(order)) {
            return;
        }
        HouseholdTally.Bid bid = new HouseholdTally.Bid(sale, order, details);
        HouseholdTally tally = HouseholdTally.lock(sql, List.of(bid));
        if (!evenIfOverLimit && !tally.allows(bid)) {
            throw OVER_LIMIT;
        }
        if (tally.counts(bid) || order.status() != OrderStatus.HELD) {
            tally.add(bid);
            tally.store();
        }
    }

    /** The sales that share a limit with this one, which is among them: those of the same article in its campaign. */
    public static List<Long> salesWith(Sql sql, SaleRow sale) {
        return sale.gateId() == sale.id()
                ? List.of(sale.id())
                : sql.list(
                        "SELECT s.id FROM sales s JOIN gates g ON g.id = s.gate_id JOIN products p ON p.id = s.product_id"
                                + " WHERE s.gate_id = ? AND s.phase <> 'deleted' AND (g.campaign_kind = 'sizes'"
                                + " OR p.article_id = (SELECT article_id FROM products WHERE id = ?)) ORDER BY s.id",
                        row -> row.getLong(1),
                        sale.gateId(),
                        sale.productId());
    }

    static void erase(Sql sql, long shopperId) {
        sql.update(
                "DELETE m FROM orders o JOIN household_marks m ON m.sale_id = o.sale_id AND m.serial = o.serial WHERE o.shopper_id = ?",
                shopperId);
    }

    public static boolean limits(SaleRow sale) {
        return sale.access().householdLimit() != null;
    }

    private static boolean hasUnits(OrderRow order) {
        return order.live() && order.status() != OrderStatus.ENTERED && order.status() != OrderStatus.WAITLISTED;
    }
}
