package io.seckill.model.client;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Page;
import io.seckill.model.account.Language;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.Erasure;
import io.seckill.model.delivery.Shipment;
import io.seckill.model.delivery.Shipments;
import io.seckill.model.payment.CheckoutEdit;
import io.seckill.model.payment.CheckoutSettings;
import io.seckill.model.payment.NewPayment;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.payment.Receipt;
import io.seckill.model.payment.Refund;
import io.seckill.model.report.Accounts;
import io.seckill.model.report.BatchOutcome;
import io.seckill.model.report.Export;
import io.seckill.model.report.GoodsSold;
import io.seckill.model.report.OrderBatch;
import io.seckill.model.report.OrderDetail;
import io.seckill.model.report.OrderFilter;
import io.seckill.model.report.OrderSummary;
import io.seckill.model.report.RefundBatch;
import io.seckill.model.report.Statement;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** Orders, payments and the checkout. A {@code scopeId} is the id of a sale, a campaign or an article. */
public final class OrdersApi {
    private static final String SLIPS = "/packing-slips.html";

    private final Transport transport;

    OrdersApi(Transport transport) {
        this.transport = transport;
    }

    /** The newest sale first, and in it the newest order. Rehearsals show only when named. */
    public Page<OrderSummary> search(OrderFilter filter, @Nullable String cursor) {
        return search(filter, cursor, null);
    }

    public Page<OrderSummary> search(OrderFilter filter, @Nullable String cursor, @Nullable Integer limit) {
        return transport.page(
                Transport.query(
                        "/orders",
                        scopeName(filter.scopeId()),
                        filter.scopeId(),
                        "status",
                        filter.status(),
                        "toShip",
                        filter.toShip() ? true : null,
                        "q",
                        filter.text(),
                        "cursor",
                        cursor,
                        "limit",
                        limit),
                OrderSummary.class);
    }

    /** Each order is cancelled or skipped by itself. */
    public BatchOutcome cancelAll(List<String> orderIds) {
        return transport.send("POST", "/order-cancellations", new OrderBatch(orderIds), BatchOutcome.class);
    }

    /** Each order is refunded in whole or skipped by itself. */
    public BatchOutcome refundAll(List<String> orderIds, boolean restock) {
        return transport.send("POST", "/order-refunds", new RefundBatch(orderIds, restock), BatchOutcome.class);
    }

    public OrderDetail get(String orderId) {
        return transport.get(order(orderId), OrderDetail.class);
    }

    public Receipt pay(String orderId, NewPayment payment) {
        return transport.send("POST", order(orderId) + "/payments", payment, Receipt.class);
    }

    public OrderDetail cancel(String orderId) {
        return transport.send("POST", order(orderId) + "/cancel", null, OrderDetail.class);
    }

    /** Records that the payment which paid the order has been given back. */
    public Payment refund(String orderId, Refund refund) {
        return transport.send("POST", order(orderId) + "/refund", refund, Payment.class);
    }

    public DeliveryDetails correctDetails(String orderId, DeliveryDetails details) {
        return correctDetails(orderId, details, false);
    }

    /** With {@code evenIfOverLimit}, the new household may then have more than the sale's limit. */
    public DeliveryDetails correctDetails(String orderId, DeliveryDetails details, boolean evenIfOverLimit) {
        String path = order(orderId) + "/delivery-details" + (evenIfOverLimit ? "?evenIfOverLimit=true" : "");
        return transport.send("PUT", path, details, DeliveryDetails.class);
    }

    /** All or none. Shipping an order again corrects its tracking number. */
    public void ship(List<Shipment> shipments) {
        transport.send("POST", "/shipments", new Shipments(shipments));
    }

    /** Newest first. The state {@code OWED} lists the refunds that are due. */
    public Page<Payment> payments(@Nullable String scopeId, @Nullable PaymentState state, @Nullable String cursor) {
        return transport.page(
                Transport.query("/payments", scopeName(scopeId), scopeId, "state", state, "cursor", cursor),
                Payment.class);
    }

    /** Records that a payment has been given back: the way to settle a refund that is due. */
    public Payment markRefunded(String paymentId) {
        return transport.send("POST", "/payments/" + Transport.segment(paymentId) + "/refund", null, Payment.class);
    }

    public Statement statement(String scopeId) {
        return transport.get(scope(scopeId) + "/statement", Statement.class);
    }

    public GoodsSold goods(String scopeId) {
        return transport.get(scope(scopeId) + "/goods", GoodsSold.class);
    }

    /** Both days are included. Left out, the range ends today and begins on the first of its last month. */
    public Accounts accounts(@Nullable LocalDate from, @Nullable LocalDate to) {
        return transport.get(Transport.query("/accounts", "from", from, "to", to), Accounts.class);
    }

    /** The caller closes it. */
    public InputStream exportAccounts(LocalDate from, LocalDate to) {
        return transport.download(Transport.query("/accounts.csv", "from", from, "to", to));
    }

    /** A page to print for the packing list of a scope, or of all sales; the caller closes it. */
    public InputStream packingSlips(@Nullable String scopeId, Language language) {
        return transport.download(Transport.query(SLIPS, scopeName(scopeId), scopeId, "language", language));
    }

    /** One page to print for any number of paid orders. */
    public InputStream packingSlips(List<String> orderIds, Language language) throws IOException {
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        for (List<String> some : orderIds.stream()
                .gather(Gatherers.windowFixed(OrderBatch.MAX_SLIPS))
                .toList()) {
            try (InputStream part = transport.download(
                    Transport.query(SLIPS, "orderIds", String.join(",", some), "language", language))) {
                part.transferTo(page);
            }
        }
        return new ByteArrayInputStream(page.toByteArray());
    }

    /** The file as it arrives, ready for Excel; the caller closes it. */
    public InputStream export(String scopeId, Export export) {
        return transport.download(scope(scopeId) + "/" + export.fileName());
    }

    /** For owners. */
    public void eraseShopper(String shopperId, Erasure erasure) {
        transport.send("POST", "/shoppers/" + Transport.segment(shopperId) + "/erase", erasure);
    }

    public CheckoutSettings checkout() {
        return transport.get("/checkout", CheckoutSettings.class);
    }

    /** For owners. */
    public CheckoutSettings setCheckout(CheckoutEdit edit) {
        return transport.send("PUT", "/checkout", edit, CheckoutSettings.class);
    }

    private static String order(String id) {
        return "/orders/" + Transport.segment(id);
    }

    private static String kind(@Nullable String scopeId) {
        String id = requireNonNullElse(scopeId, "");
        return id.startsWith("c_") ? "campaign" : id.startsWith("a_") ? "article" : "sale";
    }

    private static String scopeName(@Nullable String scopeId) {
        return kind(scopeId) + "Id";
    }

    private static String scope(String scopeId) {
        return "/" + kind(scopeId) + "s/" + Transport.segment(scopeId);
    }
}
