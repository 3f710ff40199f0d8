package io.seckill.sim.crowd;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.seckill.model.client.AdminClient;
import io.seckill.model.simulation.Load;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One generator's share of a rehearsal's shoppers. */
public final class Crowd {
    private final Assignment assignment;
    private final Supplier<String> adminToken;
    private final Queue<Shopper> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicInteger winners = new AtomicInteger();
    private final AtomicInteger gone = new AtomicInteger();
    private final Meter meter = new Meter();
    private volatile long openingNanos;

    /** Downloads the shoppers. */
    public Crowd(Assignment assignment, Supplier<String> adminToken) {
        this.assignment = assignment;
        this.adminToken = adminToken;
        AdminClient admin = AdminClient.withToken(assignment.server(), adminToken.get());
        try (BufferedReader rows = new BufferedReader(new InputStreamReader(
                admin.rehearsals().shoppers(assignment.rehearsal().id()), US_ASCII))) {
            rows.readLine();
            int index = 0;
            for (String row = rows.readLine(); row != null; row = rows.readLine(), index++) {
                if (index % assignment.shares() == assignment.share()) {
                    String[] tokenAndPath = row.split(",");
                    waiting.add(new Shopper(this, index + 1, tokenAndPath[0], tokenAndPath[1]));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot download the rehearsal's shoppers", e);
        }
    }

    /** Starts the clock. */
    public void start() {
        long now = System.nanoTime();
        openingNanos = now + Assignment.untilOpening(load()).toNanos();
        meter.start(now);
    }

    public Assignment assignment() {
        return assignment;
    }

    public Load load() {
        return assignment.load();
    }

    public int size() {
        return assignment.shareOf(load().shoppers());
    }

    public int connections() {
        return Math.max(1, assignment.shareOf(load().connections()));
    }

    public String saleId() {
        return assignment.rehearsal().saleId();
    }

    /** What the shop's checkout reports payments with. */
    public String adminToken() {
        return adminToken.get();
    }

    public Meter meter() {
        return meter;
    }

    /** Null when every shopper has had a turn. */
    public @Nullable Shopper next() {
        return waiting.poll();
    }

    /** A shopper has made their last call. */
    public void oneLeaves() {
        gone.incrementAndGet();
    }

    public boolean allHaveLeft() {
        return gone.get() == size();
    }

    long openingNanos() {
        return openingNanos;
    }

    /** By the order of winning and not by who won, so that every run has the same number of paid orders. */
    boolean nextWinnerPays() {
        return isAmong(winners.incrementAndGet(), load().payPercent());
    }

    /** Picks this percentage of the numbers from 1 up, evenly spaced. */
    static boolean isAmong(long number, int percent) {
        return number * percent / 100 != (number - 1) * percent / 100;
    }
}
