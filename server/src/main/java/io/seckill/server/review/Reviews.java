package io.seckill.server.review;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.PaymentSource;
import io.seckill.model.report.OrderBatch;
import io.seckill.model.review.BuyerGroup;
import io.seckill.model.review.BuyerGroups;
import io.seckill.model.review.GroupedOrder;
import io.seckill.server.delivery.Details;
import io.seckill.server.delivery.Households;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import io.seckill.server.review.Grouping.Group;
import io.seckill.server.review.Grouping.Member;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the groups in one pass over a sale's orders, so that no purchase pays for an index. Calls await. */
public record Reviews(Database database) {

    private static final int MAX_COMPARED = 500_000;
    private static final int PAGE = 5000;
    private static final int MAX_GROUPS = 100;

    /** No further group is listed once the answer has this many orders. */
    private static final int ENOUGH_ORDERS = 3000;

    /** Those that have units come first, in case there are too many. */
    private static final List<String> STATUSES = List.of("('held', 'paid')", "('entered', 'waitlisted')");

    private static final String WITH_ACCOUNT = Details.JOIN + "LEFT JOIN shoppers a ON a.id = o.shopper_id ";

    /** The details stay text until they are off the connection's event loop. */
    private record Unread(
            Member member, @Nullable String email, @Nullable String details) {}

    /** 404 if there is none. */
    static SaleRow sale(Sql sql, long saleId) {
        SaleRow sale = SaleRow.find(sql, saleId).orElseThrow(() -> Refusal.notFound("sale"));
        if (!sale.policy().listed()) {
            throw new Refusal(ErrorCode.WRONG_STATE, "A rehearsal has no real buyers");
        }
        return sale;
    }

    BuyerGroups of(long saleId) {
        SaleRow sale = database.call(sql -> sale(sql, saleId));
        List<Long> sales = database.call(sql -> Households.salesWith(sql, sale));
        Grouping grouping = new Grouping();
        for (String statuses : STATUSES) {
            sales.forEach(each -> read(each, statuses, grouping));
        }
        List<Group> groups = Futures.aside(grouping::groups);
        return new BuyerGroups(
                grouping.size(),
                grouping.size() < MAX_COMPARED,
                sale.access().householdLimit(),
                groups.size(),
                Grouping.units(groups),
                show(groups));
    }

    private void read(long saleId, String statuses, Grouping grouping) {
        long after = -1;
        while (grouping.size() < MAX_COMPARED) {
            List<Unread> page = database.list(
                    "SELECT o.serial, o.shopper_id, o.quantity, o.status, a.email, " + Details.COLUMN
                            + " FROM orders o FORCE INDEX (PRIMARY)" + WITH_ACCOUNT
                            + "WHERE o.sale_id = ? AND o.serial > ? AND o.status IN " + statuses
                            + " ORDER BY o.serial LIMIT ?",
                    row -> new Unread(
                            new Member(
                                    new OrderId(saleId, row.getLong(1)),
                                    row.getLong(2),
                                    row.getInt(3),
                                    row.constant("status", OrderStatus.class)),
                            row.stringOrNull("email"),
                            row.stringOrNull("details")),
                    saleId,
                    after,
                    Math.min(PAGE, MAX_COMPARED - grouping.size()));
            Futures.aside(() -> add(page, grouping));
            if (page.size() < PAGE) {
                return;
            }
            after = page.getLast().member.id.serial();
        }
    }

    private static Grouping add(List<Unread> page, Grouping grouping) {
        for (Unread order : page) {
            grouping.add(
                    order.member,
                    order.email,
                    order.details == null
                            ? null
                            : Json.read(order.details, DeliveryDetails.class).address());
        }
        return grouping;
    }

    private List<BuyerGroup> show(List<Group> groups) {
        List<List<OrderId>> listed = new ArrayList<>();
        List<OrderId> all = new ArrayList<>();
        while (listed.size() < Math.min(groups.size(), MAX_GROUPS) && all.size() < ENOUGH_ORDERS) {
            listed.add(groups.get(listed.size()).members().stream()
                    .sorted(Comparator.comparing(member -> !member.waits()))
                    .limit(OrderBatch.MAX_ORDERS)
                    .map(member -> member.id)
                    .toList());
            all.addAll(listed.getLast());
        }
        Map<OrderId, GroupedOrder> orders = all.isEmpty() ? Map.of() : database.call(sql -> orders(sql, all));
        List<BuyerGroup> shown = new ArrayList<>();
        for (List<OrderId> ids : listed) {
            Group group = groups.get(shown.size());
            shown.add(new BuyerGroup(
                    group.reasons(),
                    group.accounts(),
                    group.units(),
                    (int) group.members().stream().filter(Member::waits).count(),
                    group.members().size(),
                    ids.stream().map(id -> requireNonNull(orders.get(id))).toList()));
        }
        return shown;
    }

    /** Those of the orders that are stored, as they stand now. There must be at least one id. */
    static Map<OrderId, GroupedOrder> orders(Sql sql, Collection<OrderId> ids) {
        Map<OrderId, GroupedOrder> orders = new HashMap<>();
        // Of two payments that have paid an order in turn, the kept one comes last and stays.
        sql.each(
                "SELECT o.*, a.email, a.phone, s.currency, p.source, " + Details.COLUMN
                        + ", p.amount_minor + p.shipping_minor + p.tax_minor - p.refunded_minor AS refundable_minor"
                        + " FROM (SELECT * FROM orders WHERE " + OrderId.condition(ids) + ") o"
                        + " JOIN sales s ON s.id = o.sale_id" + WITH_ACCOUNT
                        + "LEFT JOIN payments p ON p.sale_id = o.sale_id AND p.serial = o.serial AND p.reason IS NULL"
                        + " ORDER BY p.state = 'kept', p.id",
                row -> {
                    OrderId id = new OrderId(row.getLong("sale_id"), row.getLong("serial"));
                    orders.put(id, order(id, row));
                });
        return orders;
    }

    private static GroupedOrder order(OrderId id, Row row) {
        return new GroupedOrder(
                id.toString(),
                Ids.SHOPPER.format(row.getLong("shopper_id")),
                row.stringOrNull("email"),
                row.stringOrNull("phone"),
                Details.read(row).address(),
                row.constant("status", OrderStatus.class),
                row.getInt("quantity"),
                row.stringOrNull("tracking_number") != null,
                row.constantOrNull("source", PaymentSource.class),
                row.getLong("refundable_minor"),
                row.getString("currency"));
    }
}
