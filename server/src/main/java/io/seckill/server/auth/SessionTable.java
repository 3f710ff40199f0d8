package io.seckill.server.auth;

import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import io.seckill.server.token.Revocations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The {@code sessions} table, for shoppers or for staff. A sign-in only inserts, into the one index: the limit on an
 * account's sessions is applied when one is renewed. Calls await.
 */
record SessionTable(Database database, Clock clock, boolean staff) {
    static final int MAX_PER_ACCOUNT = 32;

    /** Two tabs may renew together. Later than this, a spent token means that two parties hold the session. */
    private static final Duration REUSE_GRACE = Duration.ofSeconds(30);

    private static final Duration STAFF_LIFETIME = Duration.ofHours(12);
    private static final int ACCOUNTS_PER_SWEEP = 2000;

    /** For this long after a session was last touched, the token that began it might still be shown. */
    private static final Duration TOKEN_MEMORY = IdentityProvider.MAX_LIFETIME.plusMinutes(5);

    /** Nodes lock rows in this order, so none waits for another in a circle. */
    private static final Comparator<SessionKey> IN_ORDER =
            Comparator.comparingLong(SessionKey::accountId).thenComparingLong(SessionKey::id);

    record SessionKey(long accountId, long id) {}

    /** The secrets are hashes in hexadecimal. The present one is null once the session has ended. */
    record Entry(
            SessionKey key,
            @Nullable String secret,
            @Nullable String previous,
            long renewedAt) {}

    record Swap(SessionKey key, String shown, String next) {}

    enum Outcome {
        RENEWED,
        REFUSED,
        /** The token before the present one has come back after the grace. */
        STOLEN,
        UNKNOWN
    }

    /** Tells for each whether it was added. One whose key is taken is not. */
    List<Boolean> add(Sql sql, List<Entry> entries) {
        if (store(sql, "INSERT IGNORE", entries) == entries.size()) {
            return Collections.nCopies(entries.size(), true);
        }
        Set<Entry> stored = new HashSet<>(
                sql.list("SELECT s.* " + from(entries.stream().map(Entry::key).toList()), SessionTable::read));
        return entries.stream().map(stored::contains).toList();
    }

    /** Swaps refresh tokens for the next, so that each works once. */
    List<Outcome> swap(List<Swap> swaps) {
        String sessions = from(swaps.stream().map(Swap::key).toList());
        return database.transaction(sql -> {
            Map<SessionKey, Entry> found = new HashMap<>();
            sql.list("SELECT s.* " + sessions + " FOR UPDATE", SessionTable::read)
                    .forEach(entry -> found.put(entry.key, entry));
            Set<SessionKey> displaced = new HashSet<>(sql.list(
                    "SELECT s.* " + sessions + " AND s.renewed_at < " + lastKept("s.account_id"),
                    row -> read(row).key));
            long now = clock.millis();
            List<Entry> renewed = new ArrayList<>();
            List<Outcome> outcomes = new ArrayList<>();
            for (Swap swap : swaps) {
                Outcome outcome =
                        displaced.contains(swap.key) ? Outcome.REFUSED : judge(found.get(swap.key), swap.shown, now);
                if (outcome == Outcome.RENEWED) {
                    renewed.add(new Entry(swap.key, swap.next, swap.shown, now));
                    found.put(swap.key, renewed.getLast());
                }
                outcomes.add(outcome);
            }
            store(sql, "REPLACE", renewed);
            return outcomes;
        });
    }

    private Outcome judge(@Nullable Entry entry, String shown, long now) {
        if (entry == null) {
            return Outcome.UNKNOWN;
        }
        long idle = now - entry.renewedAt;
        if (entry.secret == null || idle > (staff ? STAFF_LIFETIME : Revocations.SESSION_LIFETIME).toMillis()) {
            return Outcome.REFUSED;
        } else if (shown.equals(entry.secret)) {
            return Outcome.RENEWED;
        }
        return shown.equals(entry.previous) && idle > REUSE_GRACE.toMillis() ? Outcome.STOLEN : Outcome.REFUSED;
    }

    /** The row stays, so that nothing can begin the session again. */
    void end(SessionKey key) {
        database.call(sql -> store(sql, "REPLACE", List.of(new Entry(key, null, null, clock.millis()))));
    }

    /** Deletes the account's sessions, while the tokens that began them stay spent. It takes the transaction's last lock. */
    static void erase(Sql sql, long accountId, long nowMillis) {
        List<Long> recent = sql.list(
                "SELECT id FROM sessions WHERE account_id = ? AND renewed_at > ?",
                row -> row.getLong(1),
                accountId,
                nowMillis - TOKEN_MEMORY.toMillis());
        sql.update("DELETE FROM sessions WHERE account_id = ?", accountId);
        recent.forEach(id -> Revocations.retire(sql, id, TOKEN_MEMORY));
    }

    /**
     * Deletes what has run out or been displaced, for some accounts from this one on, and gives the one to go on from. It
     * walks the table, since an index by time would be paid for at every sign-in.
     */
    long sweep(long firstAccount) {
        record Account(long id, long sessions, long oldest) {}
        long lapsed = clock.millis() - Revocations.SESSION_LIFETIME.toMillis();
        long tokensOver = clock.millis() - TOKEN_MEMORY.toMillis();
        List<Account> accounts = database.list(
                "SELECT account_id, COUNT(*), MIN(renewed_at) FROM sessions WHERE account_id >= ?"
                        + " GROUP BY account_id ORDER BY account_id LIMIT ?",
                row -> new Account(row.getLong(1), row.getLong(2), row.getLong(3)),
                firstAccount,
                ACCOUNTS_PER_SWEEP);
        List<Long> stale = new ArrayList<>();
        for (Account account : accounts) {
            if (account.oldest < lapsed) {
                stale.add(account.id);
            }
            if (account.sessions > MAX_PER_ACCOUNT && account.oldest < tokensOver) {
                database.deleteAll(
                        "sessions WHERE account_id = ? AND renewed_at < ? AND (secret IS NULL OR renewed_at < ?)",
                        account.id,
                        tokensOver,
                        database.<Long>call(sql -> sql.number("SELECT " + lastKept("?"), account.id)));
            }
        }
        if (!stale.isEmpty()) {
            database.deleteAll("sessions WHERE account_id IN " + Sql.in(stale) + " AND renewed_at < ?", lapsed);
        }
        return accounts.size() < ACCOUNTS_PER_SWEEP ? 0 : accounts.getLast().id + 1;
    }

    /** When the stalest session that the account may keep was renewed; NULL while it has room. */
    private static String lastKept(String account) {
        return "(SELECT k.renewed_at FROM sessions k WHERE k.account_id = " + account
                + " AND k.secret IS NOT NULL ORDER BY k.renewed_at DESC LIMIT 1 OFFSET " + (MAX_PER_ACCOUNT - 1) + ")";
    }

    private String from(List<SessionKey> keys) {
        return keys.stream()
                .map(key -> "(s.account_id = " + key.accountId + " AND s.id = " + key.id + ")")
                .collect(Collectors.joining(" OR ", "FROM sessions s WHERE s.staff = " + staff + " AND (", ")"));
    }

    private int store(Sql sql, String verb, List<Entry> entries) {
        return sql.insertAll(
                verb + " INTO sessions",
                entries.stream()
                        .sorted(Comparator.comparing(Entry::key, IN_ORDER))
                        .map(this::row)
                        .toList(),
                "");
    }

    private @Nullable Object[] row(Entry entry) {
        return new @Nullable Object[] {
            entry.key.accountId, entry.key.id, staff, bytes(entry.secret), bytes(entry.previous), entry.renewedAt
        };
    }

    private static byte @Nullable [] bytes(@Nullable String hex) {
        return hex == null ? null : HexFormat.of().parseHex(hex);
    }

    private static Entry read(Row row) {
        return new Entry(
                new SessionKey(row.getLong("account_id"), row.getLong("id")),
                row.hexOrNull("secret"),
                row.hexOrNull("previous"),
                row.getLong("renewed_at"));
    }
}
