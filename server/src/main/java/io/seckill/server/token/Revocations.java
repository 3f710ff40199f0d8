package io.seckill.server.token;

import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The sessions that have ended while their tokens could still be shown. MySQL has them, and each node a copy. */
public final class Revocations {
    /** How long a session lasts without being renewed. */
    public static final Duration SESSION_LIFETIME = Duration.ofDays(30);

    private static final String TOPIC = "revocations";
    private static final Duration MARGIN = Duration.ofMinutes(1);

    private record Ended(long firstSession, long lastSession, long expiresAt) {}

    private final Database database;
    private final Clock clock;
    private final Revisions revisions;
    private final Map<Long, List<Ended>> byAccount = new ConcurrentHashMap<>();
    private volatile long revision;

    public Revocations(Database database, Clock clock, Revisions revisions) {
        this.database = database;
        this.clock = clock;
        this.revisions = revisions;
        revisions.watch(TOPIC, this::reload);
    }

    /** One lookup in memory. */
    public boolean ended(long accountId, long sessionId) {
        List<Ended> ranges = byAccount.isEmpty() ? null : byAccount.get(accountId);
        if (ranges != null) {
            for (Ended range : ranges) {
                if (sessionId >= range.firstSession && sessionId <= range.lastSession) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Ends one session, whose tokens last at most that much longer. Awaits. */
    public void end(long accountId, long sessionId, Duration tokensLast) {
        database.write(sql -> insert(sql, accountId, sessionId, sessionId, tokensLast));
        revisions.refresh();
    }

    /** Ends the account's sessions of this generation and all earlier ones. It takes the transaction's last lock. */
    public static void endAll(Sql sql, long accountId, int generation) {
        insert(sql, accountId, 0, SessionIds.start(generation + 1) - 1, SESSION_LIFETIME);
    }

    /** Bars a session's id whatever the account, since its own is gone. It takes the transaction's last lock. */
    public static void retire(Sql sql, long sessionId, Duration lasting) {
        insert(sql, -sessionId, sessionId, sessionId, lasting);
    }

    public boolean retired(long sessionId) {
        return ended(-sessionId, sessionId);
    }

    private static void insert(Sql sql, long accountId, long firstSession, long lastSession, Duration tokensLast) {
        sql.update(
                "INSERT INTO revocations VALUES (?, ?, ?, ?, UNIX_TIMESTAMP() * 1000 + ?)",
                Revisions.raise(sql, TOPIC),
                accountId,
                firstSession,
                lastSession,
                tokensLast.plus(MARGIN).toMillis());
    }

    private void reload(Sql sql) {
        sql.each("SELECT * FROM revocations WHERE revision > ? ORDER BY revision", this::remember, revision);
    }

    private void remember(Row row) {
        Ended range = new Ended(row.getLong("first_session"), row.getLong("last_session"), row.getLong("expires_at"));
        byAccount.merge(
                row.getLong("account_id"),
                List.of(range),
                (known, added) -> Stream.concat(known.stream(), added.stream()).toList());
        revision = row.getLong("revision");
    }

    public void sweep() {
        long now = clock.millis();
        for (Long accountId : byAccount.keySet()) {
            byAccount.computeIfPresent(accountId, (id, ranges) -> {
                List<Ended> live =
                        ranges.stream().filter(range -> range.expiresAt > now).toList();
                return live.isEmpty() ? null : live;
            });
        }
        database.deleteAll("revocations WHERE expires_at <= ?", now);
    }
}
