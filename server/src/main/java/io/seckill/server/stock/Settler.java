package io.seckill.server.stock;

import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.Intake;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Outage;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Moves outbox entries into the ledger and then out of the outbox, whether they come by the broker or straight. */
public final class Settler {
    private final Ledger ledger;
    private final Gates gates;
    private final ChangeFeed feed;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private final Set<Long> contradicted = ConcurrentHashMap.newKeySet();

    public Settler(Ledger ledger, Gates gates, ChangeFeed feed) {
        this.ledger = ledger;
        this.gates = gates;
        this.feed = feed;
    }

    public void afterStoring(Runnable listener) {
        listeners.add(listener);
    }

    /**
     * Returns once MySQL has the entries. The result is Redis's part, which nobody need wait for: an entry that stays
     * in the outbox is only sent again.
     */
    public CompletableFuture<?> store(List<Entry> entries) {
        Intake.Outcome outcome = Intake.store(ledger, entries);
        contradicted.addAll(outcome.contradicted());
        try {
            outcome.behind().forEach(feed::feed);
            return gates.settle(entries);
        } catch (Outage e) {
            return CompletableFuture.failedFuture(e);
        } finally {
            listeners.forEach(Runnable::run);
        }
    }

    /** Stores all that is in the gate's outbox now, without the broker. */
    public void drain(long gateId, Runnable afterEachPage) {
        gates.readOutbox(gateId, page -> {
            Futures.await(store(page.stream().map(Entry::parse).toList()));
            afterEachPage.run();
            return true;
        });
    }

    /** Gates that granted what the ledger refused. Whoever removes one from the set rebuilds it. */
    Set<Long> contradicted() {
        return contradicted;
    }
}
