package io.seckill.server.notice;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.live.Status;
import io.seckill.model.live.Trouble;
import io.seckill.model.sale.Finding;
import io.seckill.model.sale.Preflight;
import io.seckill.server.platform.Database;
import io.seckill.server.sale.Listing;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds what staff should be told of. The parts that know are built later than this one, and report here. */
public final class Lookout {
    private static final Duration BEFORE_START = Duration.ofMinutes(30);
    private static final long PREFLIGHT_KEPT_MILLIS = 60_000;
    private static final int PREFLIGHTS_PER_LOOK = 5;
    /** A provider's payment goes back by itself, and is staff's business only if that has not happened by then. */
    private static final Duration AUTOMATIC_REFUND_TIME = Duration.ofMinutes(15);

    private record Checked(long saleId, boolean blocked, long atMillis) {}

    private final Map<Long, Checked> preflights = new HashMap<>();
    private volatile @Nullable Supplier<Future<Status>> status;
    private volatile Supplier<Set<Long>> unbalanced = Set::of;
    private volatile @Nullable LongFunction<Preflight> preflight;
    private boolean owed;

    public void watchStatus(Supplier<Future<Status>> source) {
        status = source;
    }

    public void watchBooks(Supplier<Set<Long>> unbalancedSales) {
        unbalanced = unbalancedSales;
    }

    /** The function may await. */
    public void watchPreflight(LongFunction<Preflight> source) {
        preflight = source;
    }

    /** It needs no service. Awaits. */
    Set<Trouble> troubles() {
        Set<Trouble> found = new LinkedHashSet<>();
        Supplier<Future<Status>> source = status;
        if (source != null) {
            Status now = source.get().await();
            found.addAll(now.troubles());
            now.down().stream()
                    .filter(service -> now.troubles().stream()
                            .noneMatch(trouble -> trouble.kind().service() == service))
                    .forEach(service -> found.add(new Trouble(Trouble.Kind.SERVICE_DOWN, Json.name(service))));
        }
        unbalanced
                .get()
                .forEach(saleId -> found.add(new Trouble(Trouble.Kind.BOOKS_UNBALANCED, Ids.SALE.format(saleId))));
        preflights.values().stream()
                .filter(Checked::blocked)
                .forEach(sale -> found.add(new Trouble(Trouble.Kind.PREFLIGHT_FAILING, Ids.SALE.format(sale.saleId))));
        if (owed) {
            found.add(new Trouble(Trouble.Kind.MONEY_OWED, null));
        }
        return found;
    }

    /** The part that reads the ledger, and may be slow. Awaits. */
    void survey(Database database, long nowMillis) {
        owed = !database.ids(
                        "SELECT id FROM payments WHERE rehearsal = FALSE AND state = 'owed'"
                                + " AND (source IN ('checkout', 'staff') OR (source <> 'demo' AND received_at < ?)) LIMIT 1",
                        nowMillis - AUTOMATIC_REFUND_TIME.toMillis())
                .isEmpty();
        LongFunction<Preflight> check = preflight;
        if (check == null) {
            return;
        }
        // The preflight of a size covers its whole article.
        Map<Long, Long> soon = new LinkedHashMap<>();
        database
                .call(sql -> Listing.where(
                        sql,
                        "s.phase = 'live' AND s.starts_at BETWEEN ? AND ? ORDER BY s.id",
                        nowMillis,
                        nowMillis + BEFORE_START.toMillis()))
                .stream()
                .filter(sale -> sale.row().policy().notifies())
                .forEach(sale -> soon.putIfAbsent(sale.scope(), sale.row().id()));
        preflights.keySet().retainAll(soon.values());
        soon.values().stream()
                .filter(saleId -> nowMillis - checkedAt(saleId) >= PREFLIGHT_KEPT_MILLIS)
                .sorted(Comparator.comparingLong(this::checkedAt))
                .limit(PREFLIGHTS_PER_LOOK)
                .toList()
                .forEach(saleId -> preflights.put(
                        saleId,
                        new Checked(saleId, check.apply(saleId).result() == Finding.Result.BLOCKED, nowMillis)));
    }

    private long checkedAt(long saleId) {
        Checked last = preflights.get(saleId);
        return last == null ? 0 : last.atMillis;
    }
}
