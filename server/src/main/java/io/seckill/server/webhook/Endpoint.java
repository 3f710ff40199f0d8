package io.seckill.server.webhook;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.partner.Keyring;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.net.URI;
import java.util.Arrays;
import java.util.List;

/** A row of {@code webhooks}. No events means the usual ones. One that is gone was switched off by a 410. */
record Endpoint(
        long id, URI url, List<WebhookEvent> events, Keyring keys, boolean enabled, boolean gone, boolean failing) {
    static Endpoint read(Row row) {
        return new Endpoint(
                row.getLong("id"),
                URI.create(row.getString("url")),
                Arrays.stream(row.getString("events").split(","))
                        .filter(name -> !name.isEmpty())
                        .map(name -> Json.constant(WebhookEvent.class, name))
                        .toList(),
                new Keyring(
                        row.getString("secret"), List.of(Json.read(row.getString("old_secrets"), Keyring.Old[].class))),
                row.getBoolean("enabled"),
                row.getBoolean("gone"),
                row.getBoolean("failing"));
    }

    static List<Endpoint> all(Sql sql) {
        return sql.list("SELECT * FROM webhooks ORDER BY id", Endpoint::read);
    }

    /** 404 if there is none. */
    static Endpoint load(Sql sql, long id) {
        return sql.first("SELECT * FROM webhooks WHERE id = ?", Endpoint::read, id)
                .orElseThrow(() -> Refusal.notFound("webhook"));
    }

    boolean wants(WebhookEvent event) {
        return enabled && (events.isEmpty() ? WebhookEvent.USUAL : events).contains(event);
    }

    @Override
    public String toString() {
        return Ids.WEBHOOK.format(id);
    }
}
