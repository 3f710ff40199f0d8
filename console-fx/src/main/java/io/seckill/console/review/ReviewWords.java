package io.seckill.console.review;

import static io.seckill.console.text.Formats.count;
import static io.seckill.console.text.Messages.tr;

import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.review.BuyerGroup;
import io.seckill.model.review.BuyerGroups;
import io.seckill.model.review.GroupedOrder;
import io.seckill.model.review.RemovalOutcome;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A review in the merchant's words. */
final class ReviewWords {

    private ReviewWords() {}

    static String headline(BuyerGroup group) {
        return Messages.label(group.reasons().getFirst().likeness());
    }

    static String reasons(BuyerGroup group) {
        return group.reasons().stream().map(ReviewWords::reason).collect(Collectors.joining("\n"));
    }

    private static String reason(BuyerGroup.Reason reason) {
        String orders = count(reason.orders());
        return switch (reason.likeness()) {
            case ADDRESS -> tr("%s orders go to one address, however it is written.", orders);
            case MAILBOX -> tr("%s orders come from email addresses that lead to the same mailbox.", orders);
            case RECIPIENT -> tr("%s orders name the same recipient at the same building.", orders);
            case CARRIER_PHONE ->
                tr(
                        "%s orders give the carrier one phone number. Anyone can type another's, so look before you act.",
                        orders);
        };
    }

    /** Says what the list leaves out; empty if nothing. */
    static String omissions(BuyerGroups review) {
        if (!review.complete()) {
            return tr("Only the first %s orders were compared.", count(review.orders()));
        }
        return review.items().size() < review.groups()
                ? tr("The %s largest groups are listed.", count(review.items().size()))
                : "";
    }

    /** What removing these orders of the group does. */
    static String effect(BuyerGroup group, List<GroupedOrder> orders, boolean refund, boolean ban) {
        List<GroupedOrder> held = those(orders, order -> order.status() == OrderStatus.HELD);
        List<GroupedOrder> waiting = those(
                orders, order -> order.status() == OrderStatus.ENTERED || order.status() == OrderStatus.WAITLISTED);
        List<GroupedOrder> refunded =
                those(orders, order -> refund && order.status() == OrderStatus.PAID && !order.shipped());
        List<GroupedOrder> byHand = those(
                refunded,
                order -> order.paidThrough() != null && !order.paidThrough().builtIn());
        long accounts = orders.stream().map(GroupedOrder::shopperId).distinct().count();
        int left = group.orderCount() - held.size() - waiting.size() - refunded.size();
        List<String> lines = new ArrayList<>();
        if (ban) {
            lines.add(tr("Accounts banned: %s", count(accounts)));
        }
        lines.add(tr("Unpaid orders cancelled: %s", count(held.size())));
        if (!waiting.isEmpty()) {
            lines.add(tr("Places in line cancelled: %s", count(waiting.size())));
        }
        if (!refunded.isEmpty()) {
            lines.add(tr("Paid orders refunded: %s, worth %s", count(refunded.size()), money(refunded)));
        }
        if (!byHand.isEmpty()) {
            lines.add(tr("Of that, yours to send back, since no built-in provider took it: %s", money(byHand)));
        }
        lines.add(tr("Units that go to the line, or else back to stock: %s", count(units(held) + units(refunded))));
        if (left > 0) {
            lines.add(tr("Orders of the group that stay as they are: %s", count(left)));
        }
        return String.join("\n", lines);
    }

    static String done(RemovalOutcome outcome) {
        return tr(
                "%s cancelled, %s refunded, %s banned",
                count(outcome.cancelled()), count(outcome.refunded()), count(outcome.banned()));
    }

    static String leftToDo(RemovalOutcome outcome) {
        return Stream.concat(
                        outcome.skipped().stream().map(order -> order.orderId() + "  " + order.detail()),
                        outcome.toRepay().stream().map(id -> id + "  " + tr("Send its money back")))
                .collect(Collectors.joining("\n"));
    }

    private static List<GroupedOrder> those(List<GroupedOrder> orders, Predicate<GroupedOrder> fits) {
        return orders.stream().filter(fits).toList();
    }

    private static long units(List<GroupedOrder> orders) {
        return orders.stream().mapToLong(GroupedOrder::quantity).sum();
    }

    private static String money(List<GroupedOrder> orders) {
        return orders.stream()
                .collect(Collectors.groupingBy(
                        GroupedOrder::currency, TreeMap::new, Collectors.summingLong(GroupedOrder::refundableMinor)))
                .entrySet()
                .stream()
                .map(sum -> Formats.money(sum.getValue(), sum.getKey()))
                .collect(Collectors.joining(" + "));
    }
}
