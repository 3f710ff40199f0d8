package io.seckill.server.stock;

import io.seckill.server.books.Phase;
import io.seckill.server.ledger.Change;
import io.seckill.server.ledger.GateLosses;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.PastOrder;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One attempt to build a gate from the ledger: shut it, store what its outbox still holds, raise the epoch so that
 * nothing older can be stored, load a snapshot, and open it. A builder that stalls loses its claim to another.
 */
final class Rebuild {
    private static final Logger LOG = LoggerFactory.getLogger(Rebuild.class);

    private static final int LINES_PER_CALL = 4000;

    private final Database database;
    private final Clock clock;
    private final Gates gates;
    private final Settler settler;
    private final long gateId;
    private final String token = UUID.randomUUID().toString();
    private final List<Change> changes = new ArrayList<>();
    private final Set<Long> saleIds = new HashSet<>();

    Rebuild(Database database, Clock clock, Gates gates, Settler settler, long gateId) {
        this.database = database;
        this.clock = clock;
        this.gates = gates;
        this.settler = settler;
        this.gateId = gateId;
    }

    /** Leaves a usable gate alone unless forced. False means that another builder is at work. */
    boolean run(boolean force) {
        int epoch = (int) (long) database.call(sql -> sql.number("SELECT epoch FROM gates WHERE id = ?", gateId));
        List<String> reply = step("shut", Integer.toString(epoch), force ? "force" : "");
        if (reply.get(0).equals("newer")) {
            // Either another builder has just finished, or MySQL was restored from a copy older than the gate.
            database.update(
                    "UPDATE gates SET epoch = ? WHERE id = ? AND epoch = ?",
                    Integer.parseInt(reply.get(1)),
                    gateId,
                    epoch);
        }
        if (!reply.get(0).equals("ok")) {
            return reply.get(0).equals("live");
        }
        try {
            settler.drain(gateId, _ -> require("renew"));
            // A replaced master has no replica, and its outbox lacks purchases that a new epoch would reject.
            requireOk(gates.rebuild(gateId, saleIds, true, List.of("renew", token)));
            database.write(sql -> GateLosses.noteIfBehind(
                    sql, gateId, Integer.parseInt(reply.get(1)), Integer.parseInt(reply.get(2)), clock.millis()));
            if (epoch == OrderId.MAX_EPOCH
                    || database.update(
                                    "UPDATE gates SET epoch = epoch + 1, loaded = TRUE WHERE id = ? AND epoch = ?",
                                    gateId,
                                    epoch)
                            == 0) {
                throw new Outage("The gate's epoch could not be raised");
            }
            long changeNumber = database.snapshot(sql -> load(sql, epoch + 1));
            require("open");
            database.update("DELETE FROM gate_changes WHERE gate_id = ? AND number <= ?", gateId, changeNumber);
        } catch (RuntimeException e) {
            step("yield");
            throw e;
        }
        if (epoch > 0) {
            LOG.info("Rebuilt the gate of {} from the ledger, in epoch {}", Long.toHexString(gateId), epoch + 1);
        }
        return true;
    }

    void erase() {
        saleIds.addAll(gates.sales(gateId));
        step("erase");
    }

    private long load(Sql sql, int epoch) {
        GateRow gate = GateRow.find(sql, gateId).orElseThrow();
        List<SaleRow> sales = SaleRow.ofGate(sql, gateId).stream()
                .filter(sale -> sale.phase() != Phase.DRAFT)
                .toList();
        saleIds.addAll(gates.sales(gateId));
        sales.forEach(sale -> saleIds.add(sale.id()));
        require(
                "begin",
                Integer.toString(epoch),
                Long.toString(gate.changeNumber()),
                gate.campaignKind() == null ? "" : "campaign");
        changes.add(new Change.Limits(gate));
        for (SaleRow sale : sales) {
            changes.add(new Change.Terms(sale));
            changes.add(new Change.Add(sale.id(), sale.available()));
            loadOrders(sql, sale.id());
        }
        flush();
        return gate.changeNumber();
    }

    private void loadOrders(Sql sql, long saleId) {
        List<PastOrder> page = List.of();
        do {
            page = sql.list(
                    "SELECT " + PastOrder.COLUMNS
                            + " FROM orders WHERE sale_id = ? AND serial > ? ORDER BY serial LIMIT ?",
                    PastOrder::read,
                    saleId,
                    page.isEmpty() ? -1 : page.getLast().id().serial(),
                    LINES_PER_CALL);
            for (PastOrder order : page) {
                changes.add(
                        order.live()
                                ? new Change.Hold(
                                        order.id(), order.shopperId(), order.quantity(), order.status(), order.key())
                                : new Change.Had(order.id(), order.shopperId(), order.key()));
                if (order.lapsed()) {
                    changes.add(new Change.Lapse(saleId, order.shopperId()));
                }
            }
            if (changes.size() >= LINES_PER_CALL) {
                flush();
            }
        } while (page.size() == LINES_PER_CALL);
    }

    private void flush() {
        require("load", GateCodec.lines(changes));
        changes.clear();
    }

    private void require(String name, String... arguments) {
        requireOk(step(name, arguments));
    }

    private static void requireOk(List<String> reply) {
        if (!reply.get(0).equals("ok")) {
            throw new Outage("Another node took over the rebuild of a gate");
        }
    }

    private List<String> step(String name, String... arguments) {
        return gates.rebuild(
                gateId,
                saleIds,
                false,
                Stream.concat(Stream.of(name, token), Stream.of(arguments)).toList());
    }
}
