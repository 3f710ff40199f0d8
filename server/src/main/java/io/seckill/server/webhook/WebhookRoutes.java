package io.seckill.server.webhook;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Page;
import io.seckill.model.Role;
import io.seckill.model.webhook.DeliveryState;
import io.seckill.model.webhook.NewWebhook;
import io.seckill.model.webhook.Webhook;
import io.seckill.model.webhook.WebhookDelivery;
import io.seckill.model.webhook.WebhookMessage;
import io.seckill.server.channel.Targets;
import io.seckill.server.partner.SecretRoutes;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Revisions;
import io.seckill.server.web.Access;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.List;

public final class WebhookRoutes {
    private static final String ALL = "/api/admin/webhooks";
    private static final String ONE = ALL + "/{id}";
    private static final String DELIVERY = "/api/admin/webhook-deliveries/{id}";

    private final Database database;
    private final Clock clock;
    private final Endpoints endpoints;

    public WebhookRoutes(Database database, Clock clock, Revisions revisions, Targets targets) {
        this.database = database;
        this.clock = clock;
        endpoints = new Endpoints(database, revisions, targets);
    }

    public void addTo(Routes routes) {
        routes.add(Route.get(ALL, "Webhook endpoints; only owners see a URL's path")
                .answersPage(Webhook.class)
                .blocking(call -> Page.of(
                        endpoints.list(
                                call.cursor(Ids.WEBHOOK, 0),
                                call.pageSize() + 1,
                                call.staff().role().includes(Role.OWNER)),
                        call.pageSize(),
                        Webhook::id)));
        routes.add(Route.post(ALL, "Add a webhook endpoint")
                .access(Access.OWNER)
                .body(NewWebhook.class)
                .answers(201, Webhook.class)
                .refuses(ErrorCode.WRONG_STATE)
                .blocking(call -> endpoints.create(call.body(NewWebhook.class))));
        routes.add(Route.patch(ONE, "Edit a webhook endpoint")
                .access(Access.OWNER)
                .body(NewWebhook.class)
                .answers(200, Webhook.class)
                .blocking(call ->
                        endpoints.edit(call.id(Ids.WEBHOOK), present -> call.bodyOver(present, NewWebhook.class))));
        routes.add(Route.delete(ONE, "Delete a webhook endpoint with its log")
                .access(Access.OWNER)
                .blockingEmpty(call -> endpoints.delete(call.id(Ids.WEBHOOK))));
        new SecretRoutes(
                        clock,
                        call -> endpoints.load(call.id(Ids.WEBHOOK)).keys(),
                        (call, change) -> endpoints.changeKeys(call.id(Ids.WEBHOOK), change))
                .addTo(routes, ONE, "a webhook's");
        addLog(routes);
    }

    private void addLog(Routes routes) {
        routes.add(Route.get(ONE + "/deliveries", "An endpoint's delivery log, newest first")
                .query("state", DeliveryState.class, "Only deliveries in this state")
                .answersPage(WebhookDelivery.class)
                .blocking(call -> Page.of(
                        database.call(sql -> DeliveryLog.list(
                                sql,
                                Endpoint.load(sql, call.id(Ids.WEBHOOK)).id(),
                                call.query("state", DeliveryState.class),
                                call.cursor(Ids.DELIVERY, Long.MAX_VALUE),
                                call.pageSize() + 1)),
                        call.pageSize(),
                        WebhookDelivery::id)));
        routes.add(Route.post(ONE + "/resend", "Resend all of an endpoint's failed deliveries")
                .resumable()
                .blockingEmpty(call -> endpoints.resendFailed(call.id(Ids.WEBHOOK), clock.millis())));
        routes.add(Route.delete(ONE + "/failed", "Discard all of an endpoint's failed deliveries")
                .access(Access.OWNER)
                .blockingEmpty(call -> endpoints.discardFailed(call.id(Ids.WEBHOOK))));
        routes.add(Route.get(DELIVERY + "/message", "A delivery's body as it would be sent now")
                .answers(200, WebhookMessage.class)
                .blocking(call ->
                        database.call(sql -> Messages.of(sql, List.of(DeliveryLog.load(sql, call.id(Ids.DELIVERY))))
                                .get(0))));
        routes.add(Route.post(DELIVERY + "/resend", "Send a delivery again, under the same id")
                .resumable()
                .answers(200, WebhookDelivery.class)
                .blocking(call ->
                        endpoints.change(sql -> DeliveryLog.resend(sql, call.id(Ids.DELIVERY), clock.millis()))));
    }
}
