package io.seckill.console.orders;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.model.client.OrdersApi;
import io.seckill.model.delivery.Shipment;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.report.BatchOutcome;
import io.seckill.model.report.OrderBatch;
import io.seckill.model.report.OrderFilter;
import io.seckill.model.report.OrderSummary;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;

/** The orders that are ticked, on whichever page, and what can be done to them all. */
final class Selection {

    private final Workspace workspace;
    private final Runnable changed;
    private final ObservableMap<String, OrderSummary> ticked = FXCollections.observableMap(new LinkedHashMap<>());

    Selection(Workspace workspace, Runnable changed) {
        this.workspace = workspace;
        this.changed = changed;
    }

    ObservableMap<String, OrderSummary> ticked() {
        return ticked;
    }

    void tick(List<OrderSummary> orders, boolean on) {
        for (OrderSummary order : orders) {
            if (!on) {
                ticked.remove(order.orderId());
            } else if (ticked.size() < OrderBatch.MAX_ORDERS) {
                ticked.put(order.orderId(), order);
            }
        }
    }

    /** Keeps the ticked ones as they now are. */
    void update(List<OrderSummary> orders) {
        orders.stream()
                .filter(order -> ticked.containsKey(order.orderId()))
                .forEach(order -> ticked.put(order.orderId(), order));
    }

    void tickAll(OrderFilter filter) {
        workspace.perform(() -> api().search(filter, null, OrderBatch.MAX_ORDERS), page -> {
            ticked.clear();
            tick(page.items(), true);
            if (page.next() != null) {
                workspace.dialogs().inform(tr("The first %s are selected", Formats.count(OrderBatch.MAX_ORDERS)));
            }
        });
    }

    static boolean shippable(OrderSummary order) {
        return paid(order) && order.trackingNumber() == null;
    }

    /** And not disputed, which stops both a parcel and a refund. */
    static boolean paid(OrderSummary order) {
        return order.status() == OrderStatus.PAID && !order.disputed();
    }

    static boolean cancellable(OrderSummary order) {
        return EnumSet.of(OrderStatus.HELD, OrderStatus.ENTERED, OrderStatus.WAITLISTED)
                .contains(order.status());
    }

    List<OrderSummary> those(Predicate<OrderSummary> fits) {
        return ticked.values().stream().filter(fits).toList();
    }

    void ship() {
        List<OrderSummary> orders = those(Selection::shippable);
        Form form = workspace
                .form(tr("Mark %s orders as shipped?", Formats.count(orders.size())))
                .describe(tr(
                                "Their addresses can no longer change. To give each its own tracking number, import the carrier's file, now or later.")
                        + rest(orders));
        Field<String> tracking = form.text(
                        "trackingNumber", tr("One tracking number for all"), "", Shipment.MAX_NUMBER_LENGTH)
                .optional(tr("None"));
        workspace.show(form.step(
                tr("Mark shipped"),
                () -> api().ship(orders.stream()
                        .map(order -> new Shipment(order.orderId(), tracking.valueOrNull()))
                        .toList()),
                () -> report(
                        new BatchOutcome(orders.size(), List.of()),
                        tr("%s orders are shipped", Formats.count(orders.size())))));
    }

    void cancel() {
        List<OrderSummary> orders = those(Selection::cancellable);
        long heldUnits = orders.stream()
                .filter(order -> order.status() == OrderStatus.HELD)
                .mapToLong(OrderSummary::quantity)
                .sum();
        workspace.show(workspace
                .form(tr("Cancel %s orders?", Formats.count(orders.size())))
                .describe(tr("%s units go back on sale, and those who wait lose their place.", Formats.count(heldUnits))
                        + rest(orders))
                .dangerous()
                .action(
                        tr("Cancel the orders"),
                        () -> api().cancelAll(ids(orders)),
                        outcome -> report(outcome, tr("%s orders are cancelled", Formats.count(outcome.done())))));
    }

    void refund() {
        List<OrderSummary> orders = those(Selection::paid);
        String goods = orders.stream()
                .collect(Collectors.groupingBy(
                        OrderSummary::currency, TreeMap::new, Collectors.summingLong(OrderSummary::amountMinor)))
                .entrySet()
                .stream()
                .map(sum -> Formats.money(sum.getValue(), sum.getKey()))
                .collect(Collectors.joining(" + "));
        Form form = workspace
                .form(tr("Refund %s orders?", Formats.count(orders.size())))
                .describe(tr(
                                "Goods worth %s are refunded, with their delivery and tax. Stripe, Alipay and WeChat Pay send the money back. Any other payment is only recorded as refunded: return it yourself.",
                                goods)
                        + rest(orders))
                .dangerous();
        Field<Boolean> restock = form.toggle(
                "restock",
                tr(
                        "Put their %s units back in stock",
                        Formats.count(orders.stream()
                                .mapToLong(OrderSummary::quantity)
                                .sum())),
                false);
        workspace.show(form.action(
                tr("Refund"),
                () -> api().refundAll(ids(orders), restock.value()),
                outcome -> report(outcome, tr("%s orders are refunded", Formats.count(outcome.done())))));
    }

    List<String> toPrint() {
        return ids(those(Selection::paid));
    }

    private String rest(List<OrderSummary> affected) {
        int others = ticked.size() - affected.size();
        return others == 0 ? "" : " " + tr("Other selected orders are left as they are: %s.", Formats.count(others));
    }

    /** Those that were skipped stay ticked, for another try. */
    private void report(BatchOutcome outcome, String done) {
        Set<String> skipped =
                outcome.skipped().stream().map(BatchOutcome.Skipped::orderId).collect(Collectors.toSet());
        ticked.keySet().retainAll(skipped);
        if (skipped.isEmpty()) {
            workspace.dialogs().inform(done);
        } else {
            workspace
                    .dialogs()
                    .reveal(
                            done,
                            tr("These %s were skipped, and are still selected.", Formats.count(skipped.size())),
                            outcome.skipped().stream()
                                    .map(each -> each.orderId() + "  " + each.detail())
                                    .collect(Collectors.joining("\n")));
        }
        changed.run();
    }

    private static List<String> ids(List<OrderSummary> orders) {
        return orders.stream().map(OrderSummary::orderId).toList();
    }

    private OrdersApi api() {
        return workspace.client().orders();
    }
}
