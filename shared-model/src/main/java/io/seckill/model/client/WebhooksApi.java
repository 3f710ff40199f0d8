package io.seckill.model.client;

import io.seckill.model.Page;
import io.seckill.model.webhook.DeliveryState;
import io.seckill.model.webhook.NewWebhook;
import io.seckill.model.webhook.Webhook;
import io.seckill.model.webhook.WebhookDelivery;
import io.seckill.model.webhook.WebhookMessage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Webhook endpoints, their log, and signing secrets. All staff read, merchants resend, and owners do the rest. */
public final class WebhooksApi {
    private final Transport transport;

    WebhooksApi(Transport transport) {
        this.transport = transport;
    }

    public List<Webhook> list() {
        return AdminClient.all(cursor -> transport.page(Transport.query("/webhooks", "cursor", cursor), Webhook.class));
    }

    public Webhook create(NewWebhook webhook) {
        return transport.send("POST", "/webhooks", webhook, Webhook.class);
    }

    public Webhook edit(String id, NewWebhook webhook) {
        return transport.send("PATCH", webhook(id), webhook, Webhook.class);
    }

    public void delete(String id) {
        transport.send("DELETE", webhook(id), null);
    }

    public SecretApi secret(String id) {
        return new SecretApi(transport, webhook(id));
    }

    /** There is none until a checkout has been set. */
    public SecretApi checkoutSecret() {
        return new SecretApi(transport, "/checkout");
    }

    /** Newest first. */
    public Page<WebhookDelivery> deliveries(String id, @Nullable DeliveryState state, @Nullable String cursor) {
        return transport.page(
                Transport.query(webhook(id) + "/deliveries", "state", state, "cursor", cursor), WebhookDelivery.class);
    }

    /** The body as it would be sent now. */
    public WebhookMessage message(String deliveryId) {
        return transport.get(delivery(deliveryId) + "/message", WebhookMessage.class);
    }

    public WebhookDelivery resend(String deliveryId) {
        return transport.send("POST", delivery(deliveryId) + "/resend", null, WebhookDelivery.class);
    }

    /** Resends every delivery of the endpoint that has failed for good. */
    public void resendFailed(String id) {
        transport.send("POST", webhook(id) + "/resend", null);
    }

    /** Deletes them instead. */
    public void discardFailed(String id) {
        transport.send("DELETE", webhook(id) + "/failed", null);
    }

    private static String webhook(String id) {
        return "/webhooks/" + Transport.segment(id);
    }

    private static String delivery(String id) {
        return "/webhook-deliveries/" + Transport.segment(id);
    }
}
