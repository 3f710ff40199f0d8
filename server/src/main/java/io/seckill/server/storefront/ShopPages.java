package io.seckill.server.storefront;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.Page;
import io.seckill.model.shop.ShopPage;
import io.seckill.model.shop.ShopPageEdit;
import io.seckill.model.shop.ShopPageName;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The merchant's terms, privacy, returns and contact pages, with every version kept. An order accepted the terms that
 * were in force when it was made, so no purchase pays for recording them.
 */
public final class ShopPages {
    private static final String TOPIC = "shopPages";
    private static final int MAX_BODY_BYTES = 1 << 20;
    private static final int MOST_VERSIONS_A_PAGE = 20;

    private final Database database;
    private final Inbox inbox;
    private final Clock clock;
    private final Revisions revisions;
    private volatile List<ShopPage> published = List.of();

    public ShopPages(Database database, Inbox inbox, Clock clock, Revisions revisions) {
        this.inbox = inbox;
        this.database = database;
        this.clock = clock;
        this.revisions = revisions;
        revisions.watch(
                TOPIC,
                sql -> published = Arrays.stream(ShopPageName.values())
                        .flatMap(name -> latest(sql, name, "TRUE").stream())
                        .filter(ShopPage::hasText)
                        .toList());
    }

    /** The version that an order made at this time accepted; null if the shop had no terms then. */
    public static @Nullable Integer termsVersionAt(Sql sql, Instant time) {
        return sql.first(
                        "SELECT IF(english IS NULL AND chinese IS NULL, 0, version) FROM shop_pages"
                                + " WHERE name = 'terms' AND published_at <= ? ORDER BY version DESC LIMIT 1",
                        row -> row.getInt(1),
                        time.toEpochMilli())
                .filter(version -> version > 0)
                .orElse(null);
    }

    List<ShopPageName> names() {
        return published.stream().map(ShopPage::name).toList();
    }

    public void addTo(Routes routes) {
        routes.add(Route.get(
                        "/api/shop/pages/{name}", "One of the shop's own pages: terms, privacy, returns or contact")
                .access(Access.PUBLIC)
                .query("version", int.class, "An earlier version")
                .query("at", String.class, "The version that was in force at this time, such as an order's `createdAt`")
                .answers(200, ShopPage.class)
                .refuses(ErrorCode.NOT_FOUND)
                .async(this::read));
        routes.add(Route.get("/api/admin/shop/pages", "The shop's own pages that have a text")
                .answersPage(ShopPage.class)
                .showing(_ -> new Page<>(published, null)));
        routes.add(
                Route.put("/api/admin/shop/pages/{name}", "Publish a page's next version; with no text, take it away")
                        .body(ShopPageEdit.class, MAX_BODY_BYTES)
                        .answers(200, ShopPage.class)
                        .refuses(ErrorCode.NOT_FOUND)
                        .blocking(call -> publish(name(call), call.body(ShopPageEdit.class))));
        routes.add(
                Route.get("/api/admin/shop/pages/{name}/versions", "A page's versions, newest first, at most 20 a page")
                        .answersPage(ShopPage.class)
                        .refuses(ErrorCode.NOT_FOUND)
                        .blocking(this::versions));
    }

    private Future<?> read(Call call) {
        ShopPageName name = name(call);
        if (call.query("version") == null && call.query("at") == null) {
            return Future.succeededFuture(
                    found(published.stream().filter(page -> page.name() == name).findFirst()));
        }
        int version = call.query("version", 0, 0, Integer.MAX_VALUE);
        String condition = call.query("at") == null ? "version = " + version : "published_at <= " + millis(call);
        return inbox.submit(() -> found(database.call(sql -> latest(sql, name, condition))));
    }

    /** The same text again makes no new version, so that a repeated request changes nothing. */
    private ShopPage publish(ShopPageName name, ShopPageEdit edit) {
        return revisions.transaction(TOPIC, sql -> {
            ShopPage last = latest(sql, name, "TRUE").orElse(null);
            if (last != null
                    && Objects.equals(last.english(), edit.english())
                    && Objects.equals(last.chinese(), edit.chinese())) {
                return last;
            }
            long nowMillis = clock.millis();
            int version = last == null ? 1 : last.version() + 1;
            sql.update(
                    "INSERT INTO shop_pages VALUES (?, ?, ?, ?, ?)",
                    Json.name(name),
                    version,
                    nowMillis,
                    edit.english(),
                    edit.chinese());
            return new ShopPage(name, version, Instant.ofEpochMilli(nowMillis), edit.english(), edit.chinese());
        });
    }

    private Page<ShopPage> versions(Call call) {
        int size = Math.min(call.pageSize(), MOST_VERSIONS_A_PAGE);
        List<ShopPage> rows = database.list(
                "SELECT * FROM shop_pages WHERE name = ? AND version < ? ORDER BY version DESC LIMIT ?",
                ShopPages::page,
                Json.name(name(call)),
                call.query("cursor", Integer.MAX_VALUE, 1, Integer.MAX_VALUE),
                size + 1);
        return Page.of(rows, size, page -> Integer.toString(page.version()));
    }

    private static Optional<ShopPage> latest(Sql sql, ShopPageName name, String condition) {
        return sql.first(
                "SELECT * FROM shop_pages WHERE name = ? AND " + condition + " ORDER BY version DESC LIMIT 1",
                ShopPages::page,
                Json.name(name));
    }

    private static ShopPage page(Row row) {
        return new ShopPage(
                row.constant("name", ShopPageName.class),
                row.getInt("version"),
                Instant.ofEpochMilli(row.getLong("published_at")),
                row.stringOrNull("english"),
                row.stringOrNull("chinese"));
    }

    private static ShopPage found(Optional<ShopPage> page) {
        return page.filter(ShopPage::hasText).orElseThrow(() -> Refusal.notFound("page"));
    }

    private static ShopPageName name(Call call) {
        return Arrays.stream(ShopPageName.values())
                .filter(name -> Json.name(name).equals(call.parameter("name")))
                .findFirst()
                .orElseThrow(
                        () -> new Refusal(ErrorCode.NOT_FOUND, "The pages are terms, privacy, returns and contact"));
    }

    private static long millis(Call call) {
        try {
            return Instant.parse(String.valueOf(call.query("at"))).toEpochMilli();
        } catch (DateTimeParseException | ArithmeticException e) {
            throw Refusal.badField("at", "must be an RFC 3339 time with an offset, such as 2030-01-31T12:00:00Z");
        }
    }
}
