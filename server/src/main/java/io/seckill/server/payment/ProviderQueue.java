package io.seckill.server.payment;

import static java.util.Objects.requireNonNull;

import io.seckill.model.Json;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Wire;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Redacted;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The calls that wait for each provider, in one queue that all nodes share. The rows of attempts and refunds are the queue.
 * A node takes a few at a time under the lock of the provider's pace, which gives each its instant.
 */
final class ProviderQueue {

    /** How long a call is its node's alone. After that the node may have died, and any call can be repeated. */
    static final long LEASE_MILLIS = 25_000;

    private static final Logger LOG = LoggerFactory.getLogger(ProviderQueue.class);
    private static final long AHEAD_MICROS = 100_000;
    private static final long LATE_MICROS = 100_000;
    /** Long missed. */
    private static final long NO_INSTANT = 0;

    private static final int MAX_MISSED_INSTANTS = 5;
    private static final long PAUSE_MILLIS = 40;
    private static final int MAX_IN_FLIGHT = 64;

    enum Lane {
        CLOSE,
        CHECK,
        START,
        REFUND,
        POLL;

        String table() {
            return this == REFUND ? "refunds" : "payment_attempts";
        }
    }

    /** Whose turn each call is, so that none starves. A turn that is not needed goes to the first lane that has work. */
    private static final List<Lane> TURNS = List.of(
            Lane.START,
            Lane.CLOSE,
            Lane.START,
            Lane.REFUND,
            Lane.START,
            Lane.CHECK,
            Lane.START,
            Lane.CLOSE,
            Lane.START,
            Lane.POLL);

    interface Caller {
        /** Awaits. It must give the row its next turn, or else that comes when the lease ends. */
        void call(Provider provider, Lane lane, long id);
    }

    private record Errand(Lane lane, long id, long atMicros) {}

    private final Database database;
    private final Clock clock;
    private final Desk desk;
    private final Map<ProviderName, Integer> inFlight = new EnumMap<>(ProviderName.class);
    private int turn;

    /** The desk has one instance, so its tasks take turns. */
    ProviderQueue(Database database, Clock clock, Desk desk) {
        this.database = database;
        this.clock = clock;
        this.desk = desk;
    }

    /** Calls bunch up on their way, so the pace is a fifth below the provider's limit. */
    static double callsPerSecond(Provider provider) {
        return provider.callsPerSecond() * 0.8;
    }

    /** Starts the calls whose turn has come, and says whether more are waiting. */
    boolean advance(List<Provider> providers, Caller caller) {
        boolean more = false;
        boolean started = false;
        for (Provider provider : providers) {
            if (!database.call(sql -> due(sql, provider, 1)).isEmpty()) {
                List<Errand> errands = database.transaction(sql -> take(sql, provider));
                errands.forEach(errand -> start(provider, errand, caller));
                started |= !errands.isEmpty();
                more = true;
            }
        }
        if (more && !started) {
            Futures.sleep(PAUSE_MILLIS);
        }
        return more;
    }

    /** For calls that are no row's. They go ahead of those that are not yet taken. */
    <T> T paced(Provider provider, Supplier<T> calls) {
        return ScopedValue.where(Wire.TURN, turns(provider, NO_INSTANT)).call(calls::get);
    }

    /** The first call has an instant already, and each further one takes its own. */
    private Runnable turns(Provider provider, long firstMicros) {
        AtomicLong reserved = new AtomicLong(firstMicros);
        return () -> awaitInstant(provider, reserved.getAndSet(NO_INSTANT));
    }

    private long takeInstant(Provider provider) {
        return database.transaction(sql -> {
            long atMicros = lockPace(sql, provider);
            setPace(sql, provider, atMicros + intervalMicros(provider));
            return atMicros;
        });
    }

    /** The provider has said that it is called too often. */
    void pause(Provider provider, Duration pause) {
        database.write(sql -> setPace(
                sql,
                provider,
                Math.max(
                        lockPace(sql, provider),
                        (clock.millis() + Math.min(pause.toMillis(), LEASE_MILLIS / 2)) * 1000)));
    }

    private List<Errand> take(Sql sql, Provider provider) {
        long nextMicros = lockPace(sql, provider);
        long interval = intervalMicros(provider);
        int room = (int) Math.min(
                Math.ceilDiv(clock.millis() * 1000 + AHEAD_MICROS - nextMicros, interval),
                MAX_IN_FLIGHT - inFlight.getOrDefault(provider.name(), 0));
        Map<Lane, Deque<Long>> due = room > 0 ? due(sql, provider, room) : Map.of();
        List<Errand> errands = new ArrayList<>();
        while (errands.size() < room && !due.isEmpty()) {
            turn = (turn + 1) % TURNS.size();
            Lane lane = due.containsKey(TURNS.get(turn))
                    ? TURNS.get(turn)
                    : due.keySet().iterator().next();
            Deque<Long> ids = requireNonNull(due.get(lane));
            errands.add(new Errand(lane, ids.remove(), nextMicros));
            nextMicros += interval;
            if (ids.isEmpty()) {
                due.remove(lane);
            }
        }
        errands.stream()
                .collect(Collectors.groupingBy(
                        errand -> errand.lane.table(), Collectors.mapping(Errand::id, Collectors.toList())))
                .forEach((table, ids) -> sql.update(
                        "UPDATE " + table + " SET busy_until = ? WHERE id IN " + Sql.in(ids),
                        clock.millis() + LEASE_MILLIS));
        if (!errands.isEmpty()) {
            setPace(sql, provider, nextMicros);
        }
        return errands;
    }

    /** The head of each lane that has work. */
    private Map<Lane, Deque<Long>> due(Sql sql, Provider provider, int most) {
        long nowMillis = clock.millis();
        String query = Arrays.stream(Lane.values())
                .map(lane -> "(SELECT '" + Json.name(lane) + "' AS lane, id, due_at FROM " + lane.table()
                        + " WHERE provider = '"
                        + Json.name(provider.name()) + (lane == Lane.REFUND ? "" : "' AND errand = '" + Json.name(lane))
                        + "' AND due_at <= " + nowMillis + " AND busy_until <= " + nowMillis
                        + " ORDER BY due_at, id LIMIT " + most + ")")
                .collect(Collectors.joining(" UNION ALL ", "", " ORDER BY due_at, id"));
        Map<Lane, Deque<Long>> due = new EnumMap<>(Lane.class);
        sql.each(
                query,
                row -> due.computeIfAbsent(row.constant("lane", Lane.class), _ -> new ArrayDeque<>())
                        .add(row.getLong("id")));
        return due;
    }

    private void start(Provider provider, Errand errand, Caller caller) {
        inFlight.merge(provider.name(), 1, Integer::sum);
        desk.execute(() -> {
            try {
                ScopedValue.where(Wire.TURN, turns(provider, errand.atMicros))
                        .run(() -> caller.call(provider, errand.lane, errand.id));
            } catch (Outage | Refusal e) {
                LOG.warn("A call to {} will be repeated: {}", provider.name().title(), e.getMessage());
            } catch (RuntimeException e) {
                LOG.error("A call to {} failed", provider.name().title(), Redacted.of(e));
            } finally {
                inFlight.merge(provider.name(), -1, Integer::sum);
            }
        });
    }

    /** A call that has missed its instant takes a new one, or it would arrive together with those after it. */
    private void awaitInstant(Provider provider, long firstMicros) {
        long atMicros = firstMicros;
        for (int missed = 0; ; missed++) {
            Futures.sleep(atMicros / 1000 - clock.millis());
            if (clock.millis() * 1000 - atMicros <= LATE_MICROS || missed == MAX_MISSED_INSTANTS) {
                return;
            }
            atMicros = takeInstant(provider);
        }
    }

    private static long intervalMicros(Provider provider) {
        return (long) Math.ceil(1_000_000 / callsPerSecond(provider));
    }

    /** The next free instant. One that is far off was set before the clock stepped back, and does not count. */
    private long lockPace(Sql sql, Provider provider) {
        long nextMicros =
                sql.number("SELECT next_micros FROM provider_pace WHERE provider = ? FOR UPDATE", provider.name());
        long nowMicros = clock.millis() * 1000;
        return nextMicros > nowMicros + LEASE_MILLIS * 1000 ? nowMicros : Math.max(nextMicros, nowMicros);
    }

    private static void setPace(Sql sql, Provider provider, long nextMicros) {
        sql.update("UPDATE provider_pace SET next_micros = ? WHERE provider = ?", nextMicros, provider.name());
    }
}
