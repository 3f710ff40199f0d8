package io.seckill.server.backup;

import io.seckill.model.backup.ProviderList;
import io.seckill.server.payment.CatchUp;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Providers;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads each provider's own lists for the days of a restored shop's gap, which shows them to {@link Findings}. Calls await. */
public record Lists(Database database, Clock clock, Providers providers, CatchUp catchUp) {
    private static final Duration PAUSE = Duration.ofMinutes(10);

    /** How long an attempt can be paid. A provider may list the payment under the day on which it was begun. */
    private static final long PAYABLE_MILLIS = Duration.ofHours(1).toMillis();

    /** Reads those that no node has for a while, until they reach past the reopening. */
    public void readDue() {
        read(PAUSE);
    }

    void readNow() {
        read(Duration.ZERO);
    }

    List<ProviderList> progress(Sql sql) {
        return providers.all().stream()
                .map(provider -> sql.first(
                                "SELECT * FROM restore_lists WHERE provider = ?",
                                row -> new ProviderList(
                                        provider.name(),
                                        Optional.ofNullable(row.longOrNull("read_until"))
                                                .map(Instant::ofEpochMilli)
                                                .orElse(null),
                                        row.stringOrNull("failure")),
                                provider.name())
                        .orElse(new ProviderList(provider.name(), null, null)))
                .toList();
    }

    private void read(Duration pause) {
        database.call(Gap::latest).ifPresent(gap -> {
            Long reopenedAt = gap.reopenedAt();
            long endMillis = reopenedAt == null ? Long.MAX_VALUE : reopenedAt + PAYABLE_MILLIS;
            Job.forEach(providers.all(), provider -> {
                if (claim(provider, pause, endMillis)) {
                    String ofDays = failureOf(() -> readDays(provider, gap, endMillis));
                    // Once the shop is open, its queue asks by itself.
                    String ofAttempts = reopenedAt == null ? failureOf(() -> catchUp.askAboutAttempts(provider)) : null;
                    database.update(
                            "UPDATE restore_lists SET failure = " + Finding.FITTED + " WHERE provider = ?",
                            ofAttempts == null ? ofDays : ofAttempts,
                            provider.name());
                }
            });
        });
    }

    private boolean claim(Provider provider, Duration pause, long endMillis) {
        long nowMillis = clock.millis();
        database.update("INSERT IGNORE INTO restore_lists (provider, tried_at) VALUES (?, 0)", provider.name());
        return database.update(
                        "UPDATE restore_lists SET tried_at = ? WHERE provider = ? AND ABS(? - tried_at) >= ?"
                                + " AND COALESCE(read_until, 0) < ?",
                        nowMillis,
                        provider.name(),
                        nowMillis,
                        pause.toMillis(),
                        endMillis)
                == 1;
    }

    private void readDays(Provider provider, Gap gap, long endMillis) {
        long fromMillis = database.call(sql -> sql.number(
                "SELECT COALESCE(read_until, ?) FROM restore_lists WHERE provider = ?",
                gap.backupAt(),
                provider.name()));
        LocalDate last = dayOf(provider, Math.min(clock.millis(), endMillis));
        for (LocalDate day = dayOf(provider, fromMillis - PAYABLE_MILLIS); !day.isAfter(last); day = day.plusDays(1)) {
            long untilMillis = Math.min(
                    clock.millis(),
                    day.plusDays(1).atStartOfDay(provider.dayZone()).toInstant().toEpochMilli());
            catchUp.readDay(provider, day);
            database.update(
                    "UPDATE restore_lists SET read_until = GREATEST(COALESCE(read_until, 0), ?) WHERE provider = ?",
                    untilMillis,
                    provider.name());
        }
    }

    private static LocalDate dayOf(Provider provider, long millis) {
        return LocalDate.ofInstant(Instant.ofEpochMilli(millis), provider.dayZone());
    }

    private static @Nullable String failureOf(Runnable reading) {
        try {
            reading.run();
            return null;
        } catch (Refusal refusal) {
            return refusal.getMessage();
        }
    }
}
