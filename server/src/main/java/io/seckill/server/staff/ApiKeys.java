package io.seckill.server.staff;

import io.seckill.model.Ids;
import io.seckill.model.Page;
import io.seckill.model.Role;
import io.seckill.model.staff.ApiKey;
import io.seckill.model.staff.NewApiKey;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Sql;
import io.seckill.server.token.Secrets;
import io.seckill.server.token.Tokens;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Bearer tokens for integrations. Only their hashes are stored, and every node has those in memory. */
public final class ApiKeys {
    private static final String TOPIC = "api-keys";
    private static final String PREFIX = "sk_";

    private final Database database;
    private final Clock clock;
    private final Revisions revisions;
    private volatile Map<String, Caller.Staff> byHash = Map.of();

    public ApiKeys(Database database, Clock clock, Revisions revisions) {
        this.database = database;
        this.clock = clock;
        this.revisions = revisions;
        revisions.watch(TOPIC, this::reload);
    }

    public @Nullable Caller identify(Call call) {
        String token = call.route().access().forStaff() ? Tokens.bearer(call) : null;
        return token != null && token.startsWith(PREFIX) ? byHash.get(Secrets.sha256(token)) : null;
    }

    static boolean isKey(Caller.Staff caller) {
        return caller.sessionId() == 0;
    }

    static String idOf(Caller.Staff caller) {
        return (isKey(caller) ? Ids.API_KEY : Ids.STAFF).format(caller.id());
    }

    public void addTo(Routes routes) {
        routes.add(Route.get("/api/admin/api-keys", "List the API keys")
                .access(Access.OWNER)
                .answersPage(ApiKey.class)
                .blocking(call ->
                        Page.of(list(call.cursor(Ids.API_KEY, 0), call.pageSize() + 1), call.pageSize(), ApiKey::id)));
        routes.add(Route.post("/api/admin/api-keys", "Create an API key, whose secret is shown this once")
                .access(Access.OWNER)
                .body(NewApiKey.class)
                .answers(201, ApiKey.class)
                .blocking(call -> create(call.body(NewApiKey.class))));
        routes.add(Route.delete("/api/admin/api-keys/{id}", "Revoke an API key")
                .access(Access.OWNER)
                .blockingEmpty(call -> change("DELETE FROM api_keys WHERE id = ?", call.id(Ids.API_KEY))));
    }

    private List<ApiKey> list(long afterId, int most) {
        return database.call(sql -> sql.list(
                "SELECT * FROM api_keys WHERE id > ? ORDER BY id LIMIT ?",
                row -> new ApiKey(
                        Ids.API_KEY.format(row.getLong("id")),
                        row.getString("name"),
                        row.constant("role", Role.class),
                        Instant.ofEpochMilli(row.getLong("created_at")),
                        null),
                afterId,
                most));
    }

    private ApiKey create(NewApiKey key) {
        long id = Ids.next();
        String secret = PREFIX + Secrets.next();
        Instant now = clock.instant();
        change(
                "INSERT INTO api_keys VALUES (?, ?, ?, ?, ?)",
                id,
                key.name(),
                key.role(),
                Secrets.sha256(secret),
                now.toEpochMilli());
        return new ApiKey(Ids.API_KEY.format(id), key.name(), key.role(), now, secret);
    }

    private void change(String statement, Object... arguments) {
        revisions.change(TOPIC, sql -> {
            if (sql.update(statement, arguments) == 0) {
                throw Refusal.notFound("API key");
            }
        });
    }

    private void reload(Sql sql) {
        byHash = sql
                .list(
                        "SELECT * FROM api_keys",
                        row -> Map.entry(
                                row.getString("secret_hash"),
                                new Caller.Staff(
                                        row.getLong("id"), 0, row.getString("name"), row.constant("role", Role.class))))
                .stream()
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
