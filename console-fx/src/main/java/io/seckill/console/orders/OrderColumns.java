package io.seckill.console.orders;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import io.seckill.console.session.SaleBook;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Tone;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.report.OrderSummary;

/** How orders read in a table. */
final class OrderColumns {

    private OrderColumns() {}

    static Table<OrderSummary> item(Table<OrderSummary> table) {
        return table.twoLines(
                tr("Item"),
                Table.FLEXIBLE,
                order -> (order.quantity() == 1 ? "" : order.quantity() + " × ")
                        + SaleBook.title(order.name(), order.option()),
                order -> Formats.dateTime(order.createdAt()));
    }

    static Table<OrderSummary> customer(Table<OrderSummary> table) {
        return table.twoLines(
                tr("Customer"),
                Table.FLEXIBLE,
                order -> requireNonNullElse(order.recipient(), account(order)),
                order -> order.recipient() == null ? "" : account(order));
    }

    static Table<OrderSummary> statusAndAmount(Table<OrderSummary> table) {
        return table.badge(tr("Status"), 108, OrderColumns::status, OrderColumns::tone)
                .number(tr("Amount"), 110, order -> Formats.money(order.amountMinor(), order.currency()));
    }

    static String status(OrderSummary order) {
        if (order.status() != OrderStatus.PAID) {
            return Messages.label(order.status());
        }
        return order.disputed()
                ? tr("Disputed")
                : order.trackingNumber() != null ? tr("Shipped") : Messages.label(order.status());
    }

    static Tone tone(OrderSummary order) {
        return order.status() == OrderStatus.PAID && order.disputed() ? Tone.DANGER : Tone.of(order.status());
    }

    private static String account(OrderSummary order) {
        return requireNonNullElse(order.email(), requireNonNullElse(order.phone(), order.shopperId()));
    }
}
