package io.seckill.sim.admin;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.seckill.model.sale.Audit;
import io.seckill.model.sale.Rehearsal;
import io.seckill.model.sale.RehearsalTally;
import io.seckill.model.sale.SaleAction;
import io.seckill.model.sale.SaleState;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** A rehearsal's ledger, held against what its shoppers were told. */
public record Books(long oversold, long lost, List<String> problems) {
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /**
     * What the shoppers saw. Each asks for one unit, so orders and units are the same count.
     *
     * @param accepted different orders that were given out
     */
    public record Told(long accepted, boolean soldOut) {}

    /** Waits until the ledger has the accepted purchases, or until it is plain that it never will. */
    public static void awaitOrders(Target target, Rehearsal rehearsal, long accepted, Stop stop) {
        long stored = -1;
        long movedAt = System.nanoTime();
        for (long now = tally(target, rehearsal).orders();
                now < accepted;
                now = tally(target, rehearsal).orders()) {
            if (now != stored) {
                stored = now;
                movedAt = System.nanoTime();
            } else if (audit(target, rehearsal).queued() == 0 || System.nanoTime() - movedAt > PATIENCE.toNanos()) {
                // Only asked when nothing moves, since an audit would slow the orders that are being timed.
                return;
            }
            stop.pause(POLL);
        }
    }

    /** Closes a rehearsed draw's entries and waits for its winners. */
    public static void draw(Target target, Rehearsal rehearsal, Stop stop) {
        target.call(admin -> admin.sales().act(rehearsal.saleId(), SaleAction.END));
        long start = System.nanoTime();
        while (target.call(admin -> admin.sales().get(rehearsal.saleId())).state() != SaleState.ENDED) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new SimulationException("The server has not finished the draw two minutes after its close.");
            }
            stop.pause(POLL);
        }
    }

    public static Books check(Target target, Rehearsal rehearsal, Told told) {
        return of(audit(target, rehearsal), tally(target, rehearsal), told);
    }

    static Books of(Audit audit, RehearsalTally tally, Told told) {
        List<String> problems = new ArrayList<>(audit.problems());
        long missing = Math.max(0, told.accepted() - tally.orders());
        if (missing > 0) {
            problems.add(missing + " purchases were accepted and have no order in the ledger");
        }
        // Units that came back after the last shopper left are not lost.
        long withheld = told.soldOut() ? Math.max(0, audit.available() - tally.lapsed()) : 0;
        if (withheld > 0) {
            problems.add("Shoppers were told \"sold out\" with " + withheld + " units unsold");
        }
        return new Books(Math.max(0, -audit.available()), Math.max(missing, withheld), problems);
    }

    public Books and(List<String> moreProblems) {
        return new Books(
                oversold,
                lost,
                Stream.concat(problems.stream(), moreProblems.stream()).toList());
    }

    /** Gives each winner's number and units. */
    public static void winners(Target target, Rehearsal rehearsal, BiConsumer<Integer, Integer> each) {
        try (BufferedReader rows = new BufferedReader(
                new InputStreamReader(target.call(admin -> admin.rehearsals().winners(rehearsal.id())), US_ASCII))) {
            rows.lines()
                    .skip(1)
                    .map(row -> row.split(","))
                    .forEach(row -> each.accept(Integer.valueOf(row[0]), Integer.valueOf(row[1])));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static RehearsalTally tally(Target target, Rehearsal rehearsal) {
        return target.call(admin -> admin.rehearsals().tally(rehearsal.id()));
    }

    private static Audit audit(Target target, Rehearsal rehearsal) {
        return target.call(admin -> admin.sales().audit(rehearsal.saleId()));
    }
}
