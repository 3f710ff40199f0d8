package io.seckill.server.webhook;

import static java.util.Objects.requireNonNull;

import io.seckill.model.Ids;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.live.Trouble;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.webhook.WebhookDelivery;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.model.webhook.WebhookMessage;
import io.seckill.server.delivery.Details;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.outbox.Alert;
import io.seckill.server.payment.PaymentRow;
import io.seckill.server.platform.Sql;
import io.seckill.server.sale.Listing;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes deliveries' bodies from the ledger as it is now, so a corrected address is sent and an erased one is not. */
final class Messages {
    private final Map<Long, Listing> sales = new HashMap<>();
    private final Map<OrderId, OrderRow> orders = new HashMap<>();
    private final Map<OrderId, DeliveryDetails> details = new HashMap<>();
    private final Map<OrderId, List<PaymentRow>> payments = new HashMap<>();

    private final Map<String, String> refundedPayments = new HashMap<>();

    private Messages() {}

    /** In the order of the deliveries, of which there must be at least one. */
    static List<WebhookMessage> of(Sql sql, List<DeliveryRow> deliveries) {
        Messages messages = new Messages();
        messages.load(sql, deliveries);
        return deliveries.stream().map(messages::message).toList();
    }

    static WebhookMessage of(WebhookEvent event, Instant at, Alert alert) {
        Trouble trouble = alert.trouble();
        return new WebhookMessage(
                event.type(),
                at,
                WebhookMessage.Subject.of(new WebhookMessage.Alarm(
                        trouble.kind(),
                        trouble.subject(),
                        trouble.kind().sentence(),
                        Instant.ofEpochMilli(alert.beganAtMillis()))));
    }

    private void load(Sql sql, List<DeliveryRow> deliveries) {
        Listing.where(
                        sql,
                        "s.id IN "
                                + Sql.in(deliveries.stream()
                                        .map(DeliveryRow::saleId)
                                        .collect(Collectors.toSet())))
                .forEach(sale -> sales.put(sale.row().id(), sale));
        List<OrderId> ids = deliveries.stream()
                .flatMap(delivery -> Stream.ofNullable(delivery.orderId()))
                .toList();
        if (!ids.isEmpty()) {
            sql.each(
                    "SELECT o.*, " + Details.COLUMN + " FROM (SELECT * FROM orders WHERE " + OrderId.condition(ids)
                            + ") o" + Details.JOIN,
                    row -> {
                        OrderRow order = OrderRow.read(row);
                        orders.put(order.id(), order);
                        details.put(order.id(), Details.read(row));
                    });
            if (deliveries.stream().anyMatch(delivery -> delivery.event() == WebhookEvent.ORDER_REFUNDED)) {
                sql.each(
                        "SELECT id, payment_id FROM refunds WHERE " + OrderId.condition(ids),
                        row -> refundedPayments.put(
                                Ids.REFUND.format(row.getLong(1)), Ids.PAYMENT.format(row.getLong(2))));
            }
            payments.putAll(PaymentRow.of(sql, ids).stream().collect(Collectors.groupingBy(PaymentRow::orderId)));
        }
    }

    private WebhookMessage message(DeliveryRow delivery) {
        WebhookDelivery shown = delivery.shown();
        if (delivery.saleId() == 0) {
            return of(shown.event(), shown.happenedAt(), Alert.read(requireNonNull(delivery.detail())));
        }
        Listing listing = requireNonNull(sales.get(delivery.saleId()));
        SaleRow sale = listing.row();
        OrderRow order = orders.get(delivery.orderId());
        DeliveryDetails to = shown.event() == WebhookEvent.ORDER_PAID
                ? details.getOrDefault(delivery.orderId(), DeliveryDetails.NONE)
                : DeliveryDetails.NONE;
        return new WebhookMessage(
                shown.event().type(),
                shown.happenedAt(),
                new WebhookMessage.Subject(
                        shown.saleId(),
                        listing.campaignKind() == null ? null : Ids.CAMPAIGN.format(sale.gateId()),
                        order == null ? listing.sku() : listing.soldAs(order).sku(),
                        order == null ? listing.name() : listing.soldAs(order).name(),
                        sale.option(),
                        shown.orderId(),
                        order == null ? null : Ids.SHOPPER.format(order.shopperId()),
                        order == null ? null : order.status(),
                        order == null ? null : order.quantity(),
                        order == null ? null : order.amountMinor(sale),
                        sale.currency(),
                        order == null || order.status() != OrderStatus.HELD || order.expiresAt() == null
                                ? null
                                : Instant.ofEpochMilli(order.expiresAt()),
                        payment(delivery),
                        to.address(),
                        to.invoice(),
                        order == null ? null : order.trackingNumber(),
                        null));
    }

    /** The event of a refund names its payment, or the refund. Of two that paid an order in turn, the kept one is told. */
    private @Nullable Payment payment(DeliveryRow delivery) {
        boolean paid = delivery.event() == WebhookEvent.ORDER_PAID;
        return payments.getOrDefault(delivery.orderId(), List.of()).stream()
                .filter(payment -> paid
                        ? payment.paidItsOrder()
                        : Ids.PAYMENT
                                .format(payment.id())
                                .equals(refundedPayments.getOrDefault(delivery.detail(), delivery.detail())))
                .map(PaymentRow::show)
                .max(Comparator.comparing(payment -> payment.state() == PaymentState.KEPT))
                .orElse(null);
    }
}
