package io.seckill.server.stock;

import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.HeldEntry;
import io.seckill.server.ledger.Intake;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.platform.Outage;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Moves outbox entries into the ledger and then out of the outbox, whether they come by the broker or straight. */
public final class Settler {
    private final Ledger ledger;
    private final Gates gates;
    private final ChangeFeed feed;
    private final Set<Long> contradicted;

    Settler(Ledger ledger, Gates gates, ChangeFeed feed, Set<Long> contradicted) {
        this.ledger = ledger;
        this.gates = gates;
        this.feed = feed;
        this.contradicted = contradicted;
    }

    /**
     * Returns once MySQL has the entries, with those that are wholly held. Redis's part is not awaited: an entry that stays
     * in the outbox is only sent again.
     */
    public Map<OrderId, HeldEntry> store(List<Entry> entries) {
        Intake.Outcome outcome = Intake.store(ledger, entries);
        settle(entries, outcome);
        return outcome.held();
    }

    private Future<?> settle(List<Entry> entries, Intake.Outcome outcome) {
        contradicted.addAll(outcome.contradicted());
        try {
            outcome.behind().forEach(feed::feed);
            return gates.settle(entries);
        } catch (Outage e) {
            return Future.failedFuture(e);
        }
    }

    /** Stores all that is in the gate's outbox now, without the broker. */
    public void drain(long gateId, Consumer<List<Entry>> afterEachPage) {
        gates.readOutbox(gateId, page -> {
            List<Entry> entries = page.stream().map(GateCodec::entry).toList();
            settle(entries, Intake.store(ledger, entries)).await();
            afterEachPage.accept(entries);
            return true;
        });
    }
}
