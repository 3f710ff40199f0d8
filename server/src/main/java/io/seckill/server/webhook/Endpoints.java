package io.seckill.server.webhook;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.webhook.DeliveryState;
import io.seckill.model.webhook.NewWebhook;
import io.seckill.model.webhook.Webhook;
import io.seckill.server.channel.Targets;
import io.seckill.server.partner.Keyring;
import io.seckill.server.partner.Signatures;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Sql;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Edits the webhook endpoints. Calls await. */
record Endpoints(Database database, Revisions revisions, Targets targets) {
    /** The {@link Revisions} topic that has the senders read the endpoints again and try them at once. */
    static final String TOPIC = "webhooks";

    /** A URL's path or query may hold a secret, so without {@code whole} only its origin shows. */
    List<Webhook> list(long afterId, int most, boolean whole) {
        return database.call(sql -> Endpoint.all(sql).stream()
                .filter(endpoint -> endpoint.id() > afterId)
                .limit(most)
                .map(endpoint -> show(sql, endpoint, whole))
                .toList());
    }

    Webhook create(NewWebhook webhook) {
        String url = Futures.aside(() -> targets.checkedField(webhook.url()));
        long id = Ids.next();
        return change(sql -> {
            if (sql.number("SELECT COUNT(*) FROM webhooks") >= Sender.MAX_ENDPOINTS) {
                throw new Refusal(ErrorCode.WRONG_STATE, "There can be at most " + Sender.MAX_ENDPOINTS + " webhooks");
            }
            sql.update(
                    "INSERT INTO webhooks (id, url, events, secret, enabled) VALUES (?, ?, ?, ?, ?)",
                    id,
                    url,
                    events(webhook),
                    Signatures.newSecret(),
                    webhook.enabled());
            return show(sql, Endpoint.load(sql, id), true);
        });
    }

    Webhook edit(long id, UnaryOperator<NewWebhook> edit) {
        // The host is looked up before the lock is taken. One that is no longer allowed can still be switched off.
        NewWebhook before = terms(load(id));
        String typed = edit.apply(before).url();
        String newUrl = typed.equals(before.url()) ? null : Futures.aside(() -> targets.checkedField(typed));
        return change(sql -> {
            // Read again, so that what the edit leaves out undoes no other change.
            Endpoint present = Endpoint.load(sql, id);
            NewWebhook next = edit.apply(terms(present));
            sql.update(
                    "UPDATE webhooks SET url = COALESCE(?, url), events = ?, enabled = ?, gone = ? WHERE id = ?",
                    newUrl,
                    events(next),
                    next.enabled(),
                    present.gone() && !next.enabled(),
                    id);
            return show(sql, Endpoint.load(sql, id), true);
        });
    }

    private static NewWebhook terms(Endpoint endpoint) {
        return new NewWebhook(endpoint.url().toString(), endpoint.events(), endpoint.enabled());
    }

    /** {@link Janitor} removes its backlog and its log. */
    void delete(long id) {
        change(sql -> sql.update(
                "DELETE FROM webhooks WHERE id = ?", Endpoint.load(sql, id).id()));
    }

    Keyring changeKeys(long id, UnaryOperator<Keyring> edit) {
        return change(sql -> {
            Keyring next = edit.apply(Endpoint.load(sql, id).keys());
            sql.update(
                    "UPDATE webhooks SET secret = ?, old_secrets = ? WHERE id = ?",
                    next.secret(),
                    Json.text(next.old()),
                    id);
            return next;
        });
    }

    void resendFailed(long id, long nowMillis) {
        DeliveryLog.DELIVERIES.resendFailed(database, "webhook_id = " + load(id).id(), nowMillis);
        revisions.change(TOPIC, _ -> {});
    }

    void discardFailed(long id) {
        database.deleteAll("webhook_deliveries WHERE webhook_id = ? AND state = 'failed'", load(id).id());
    }

    Endpoint load(long id) {
        return database.call(sql -> Endpoint.load(sql, id));
    }

    /** A transaction of which every sender hears. */
    <T> T change(Function<Sql, T> work) {
        return revisions.transaction(TOPIC, work);
    }

    private static String events(NewWebhook webhook) {
        return webhook.events().stream().distinct().map(Json::name).collect(Collectors.joining(","));
    }

    private static Webhook show(Sql sql, Endpoint endpoint, boolean whole) {
        URI url = endpoint.url();
        Optional<Long> pending = DeliveryLog.oldest(sql, endpoint.id(), DeliveryState.PENDING);
        return new Webhook(
                endpoint.toString(),
                whole ? url.toString() : Targets.origin(url),
                endpoint.events(),
                endpoint.enabled(),
                endpoint.gone(),
                endpoint.failing(),
                Stream.concat(pending.stream(), Backlog.oldest(sql, endpoint.id()).stream())
                        .min(Long::compare)
                        .map(Instant::ofEpochMilli)
                        .orElse(null),
                DeliveryLog.oldest(sql, endpoint.id(), DeliveryState.FAILED)
                        .map(Instant::ofEpochMilli)
                        .orElse(null));
    }
}
