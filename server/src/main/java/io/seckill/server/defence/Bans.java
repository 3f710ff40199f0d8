package io.seckill.server.defence;

import io.seckill.model.Ids;
import io.seckill.model.defence.Ban;
import io.seckill.model.defence.BanKind;
import io.seckill.model.defence.NewBan;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Network;
import io.seckill.server.web.Priority;
import io.seckill.server.web.Route;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Bans, kept in MySQL and checked against this node's copy. */
public final class Bans {
    private static final Logger LOG = LoggerFactory.getLogger(Bans.class);
    private static final String TOPIC = "bans";
    private static final String IN_FORCE = "(expires_at IS NULL OR expires_at > ?)";
    private static final int MAX_PENDING = 2000;

    /** Every node reloads all bans at each change, so past this many only staff add more. */
    private static final int MAX_FOR_AUTOMATIC = 20_000;

    private final Database database;
    private final Clock clock;
    private final Revisions revisions;
    private final Map<String, NewBan> pending = new ConcurrentHashMap<>();
    private volatile BanIndex index;

    Bans(Database database, Clock clock, Revisions revisions, Desk desk) {
        this.database = database;
        this.clock = clock;
        this.revisions = revisions;
        index = new BanIndex(clock, List.of());
        revisions.watch(TOPIC, this::reload);
        desk.every("automatic-bans", Duration.ofMillis(200), this::storePending);
    }

    /**
     * No ban shuts staff or a health check out. An automatic one also spares the signed-in shoppers at the address, who
     * answer for themselves, and a payment provider's calls.
     */
    boolean coverAddressOf(Call call) {
        Route route = call.route();
        return index.bans(call.client(), route.access() == Access.PUBLIC && route.priority() != Priority.ESSENTIAL)
                && !route.forStaff()
                && !route.path().startsWith("/health/");
    }

    /** Whether staff banned the address, which spares nobody who is signed in there. */
    boolean coverAddressByHand(Call call) {
        return index.bans(call.client(), false);
    }

    /** An automatic ban still lets a winner see the order and pay. */
    boolean coverCallerOf(Call call) {
        return call.caller() instanceof Caller.Shopper shopper
                && !shopper.rehearses()
                && index.bans(shopper.id(), call.route().priority() != Priority.ESSENTIAL);
    }

    /** For an event loop: the ban is stored later, with others. */
    void banSoon(String target, String reason, int seconds) {
        if (pending.size() < MAX_PENDING) {
            pending.putIfAbsent(target, new NewBan(target, reason, seconds));
        }
    }

    Ban add(NewBan request, String staffName) {
        NewBan ban = new NewBan(normalTarget(request.target().strip()), request.reason(), request.seconds());
        long id = Ids.next();
        long nowMillis = clock.millis();
        revisions.change(TOPIC, sql -> {
            deleteLapsed(sql);
            sql.update("REPLACE INTO bans VALUES (?, ?, ?, ?, ?, ?)", row(id, ban, staffName, nowMillis));
        });
        return show(id, ban.target(), ban.reason(), staffName, nowMillis, expiry(ban, nowMillis));
    }

    /** Bans these shoppers by hand, until each ban is lifted. Awaits. */
    public static void addShoppers(
            Revisions revisions,
            Collection<String> shopperIds,
            @Nullable String reason,
            String staffName,
            long nowMillis) {
        if (!shopperIds.isEmpty()) {
            revisions.change(
                    TOPIC,
                    sql -> sql.insertAll(
                            "REPLACE INTO bans",
                            shopperIds.stream()
                                    .sorted()
                                    .map(id -> row(Ids.next(), new NewBan(id, reason, null), staffName, nowMillis))
                                    .toList(),
                            ""));
        }
    }

    private static String normalTarget(String text) {
        long shopperId = Ids.SHOPPER.parse(text);
        if (shopperId != Ids.NONE) {
            return Ids.SHOPPER.format(shopperId);
        }
        Network network = Network.parse(text);
        if (network == null) {
            throw Refusal.badField("target", "must be a shopper's id, an IP address or a CIDR such as 203.0.113.0/24");
        }
        return (text.contains("/") ? network : network.first().group()).toString();
    }

    void lift(long id) {
        revisions.change(TOPIC, sql -> {
            if (sql.update("DELETE FROM bans WHERE id = ?", id) == 0) {
                throw Refusal.notFound("ban");
            }
        });
    }

    List<Ban> list(long beforeId, int most) {
        return database.call(sql -> sql.list(
                "SELECT * FROM bans WHERE id < ? AND " + IN_FORCE + " ORDER BY id DESC LIMIT ?",
                Bans::read,
                beforeId,
                clock.millis(),
                most));
    }

    /** The one that is in force against this shopper. */
    public static Optional<Ban> of(Sql sql, long shopperId, long nowMillis) {
        return sql.first(
                "SELECT * FROM bans WHERE target = ? AND " + IN_FORCE,
                Bans::read,
                Ids.SHOPPER.format(shopperId),
                nowMillis);
    }

    private void storePending() {
        if (pending.isEmpty()) {
            return;
        }
        List<NewBan> batch = List.copyOf(pending.values());
        long nowMillis = clock.millis();
        revisions.change(TOPIC, sql -> {
            deleteLapsed(sql);
            if (sql.number("SELECT COUNT(*) FROM bans") < MAX_FOR_AUTOMATIC) {
                // A ban by hand of the same target stands.
                sql.insertAll(
                        "INSERT INTO bans",
                        batch.stream()
                                .map(ban -> row(Ids.next(), ban, null, nowMillis))
                                .toList(),
                        "ON DUPLICATE KEY UPDATE id = id");
            }
        });
        batch.forEach(ban -> pending.remove(ban.target()));
        LOG.info("{} kept on after a rate limit; {} bans are now in force", batch.size(), index.size());
    }

    private void deleteLapsed(Sql sql) {
        sql.update("DELETE FROM bans WHERE expires_at <= ?", clock.millis());
    }

    private void reload(Sql sql) {
        List<BanIndex.Entry> entries = sql.list(
                "SELECT target, created_by IS NULL, COALESCE(expires_at, ?) FROM bans WHERE " + IN_FORCE,
                row -> new BanIndex.Entry(row.getString(1), row.getBoolean(2), row.getLong(3)),
                Long.MAX_VALUE,
                clock.millis());
        index = new BanIndex(clock, entries);
    }

    private static @Nullable Object[] row(long id, NewBan ban, @Nullable String staffName, long nowMillis) {
        return new @Nullable Object[] {id, ban.target(), ban.reason(), staffName, nowMillis, expiry(ban, nowMillis)};
    }

    private static @Nullable Long expiry(NewBan ban, long nowMillis) {
        return ban.seconds() == null ? null : nowMillis + ban.seconds() * 1000L;
    }

    private static Ban read(Row row) {
        return show(
                row.getLong("id"),
                row.getString("target"),
                row.stringOrNull("reason"),
                row.stringOrNull("created_by"),
                row.getLong("created_at"),
                row.longOrNull("expires_at"));
    }

    private static Ban show(
            long id,
            String target,
            @Nullable String reason,
            @Nullable String staffName,
            long createdAtMillis,
            @Nullable Long expiresAtMillis) {
        return new Ban(
                Ids.BAN.format(id),
                Ids.SHOPPER.parse(target) == Ids.NONE ? BanKind.ADDRESS : BanKind.SHOPPER,
                target,
                reason,
                staffName == null,
                staffName,
                Instant.ofEpochMilli(createdAtMillis),
                expiresAtMillis == null ? null : Instant.ofEpochMilli(expiresAtMillis));
    }
}
