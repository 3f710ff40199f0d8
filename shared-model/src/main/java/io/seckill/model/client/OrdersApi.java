package io.seckill.model.client;

import io.seckill.model.Page;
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
import io.seckill.model.report.Export;
import io.seckill.model.report.OrderDetail;
import io.seckill.model.report.OrderFilter;
import io.seckill.model.report.OrderSummary;
import io.seckill.model.report.Statement;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Orders, payments and the checkout. A {@code scopeId} is a sale's id or a campaign's. */
public final class OrdersApi {
    private final Transport transport;

    OrdersApi(Transport transport) {
        this.transport = transport;
    }

    /** The newest sale first, and in it the newest order. Rehearsals show only when named. */
    public Page<OrderSummary> search(OrderFilter filter, @Nullable String cursor) {
        String text = filter.text() == null || filter.text().isBlank()
                ? null
                : filter.text().strip();
        String textName =
                text == null ? "" : text.startsWith("o_") ? "orderId" : text.startsWith("u_") ? "shopperId" : "phone";
        return transport.page(
                Transport.query(
                        "/orders",
                        scopeName(filter.scopeId()),
                        filter.scopeId(),
                        "status",
                        filter.status(),
                        textName,
                        text,
                        "cursor",
                        cursor),
                OrderSummary.class);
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
        return transport.send("PUT", order(orderId) + "/delivery-details", details, DeliveryDetails.class);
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

    private static boolean isCampaign(@Nullable String scopeId) {
        return scopeId != null && scopeId.startsWith("c_");
    }

    private static String scopeName(@Nullable String scopeId) {
        return isCampaign(scopeId) ? "campaignId" : "saleId";
    }

    private static String scope(String scopeId) {
        return (isCampaign(scopeId) ? "/campaigns/" : "/sales/") + Transport.segment(scopeId);
    }
}
