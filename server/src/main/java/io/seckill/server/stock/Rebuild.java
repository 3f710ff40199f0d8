package io.seckill.server.stock;

import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.Changes;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.Phase;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Script;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.List;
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
    private static final Script STEP = Gates.script("changes.lua", "rebuild.lua");
    private static final int LINES_PER_CALL = 4000;

    private final Database database;
    private final Gates gates;
    private final Settler settler;
    private final long gateId;
    private final String token = UUID.randomUUID().toString();
    private final List<String> lines = new ArrayList<>();

    Rebuild(Database database, Gates gates, Settler settler, long gateId) {
        this.database = database;
        this.gates = gates;
        this.settler = settler;
        this.gateId = gateId;
    }

    /** Leaves a usable gate alone unless forced. False means that another builder is at work. */
    boolean run(boolean force) {
        int epoch = (int) (long) database.call(sql -> sql.number("SELECT epoch FROM gates WHERE id = ?", gateId));
        List<Object> reply = step("shut", Integer.toString(epoch), force ? "force" : "");
        if (reply.get(0).equals("newer")) {
            // Either another builder has just finished, or MySQL was restored from a copy older than the gate.
            database.update("UPDATE gates SET epoch = ? WHERE id = ? AND epoch = ?", reply.get(1), gateId, epoch);
        }
        if (!reply.get(0).equals("ok")) {
            return reply.get(0).equals("live");
        }
        try {
            settler.drain(gateId, () -> require("renew"));
            // A replaced master has no replica, and its outbox lacks purchases that a new epoch would reject.
            requireOk(gates.runDurablyNow(STEP, gateId, List.of("renew", token)));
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
        step("erase");
    }

    private long load(Sql sql, int epoch) {
        GateRow gate = GateRow.find(sql, gateId).orElseThrow();
        List<SaleRow> sales = SaleRow.ofGate(sql, gateId).stream()
                .filter(sale -> sale.phase() != Phase.DRAFT)
                .toList();
        List<String> opening = new ArrayList<>(List.of(
                Integer.toString(epoch),
                Long.toString(gate.changeNumber()),
                gate.campaignKind() == null ? "" : "campaign"));
        sales.forEach(sale -> opening.add(Long.toHexString(sale.id())));
        require("begin", opening.toArray(String[]::new));
        send(Changes.limits(gate));
        for (SaleRow sale : sales) {
            send(Changes.terms(sale));
            send(Changes.add(sale.id(), sale.available()));
            sql.each(
                    "SELECT serial, shopper_id, quantity, status, live FROM orders WHERE sale_id = ? AND (live OR lapsed)",
                    row -> send(
                            row.getBoolean(5)
                                    ? Changes.hold(
                                            new OrderId(sale.id(), row.getLong(1)),
                                            row.getLong(2),
                                            row.getInt(3),
                                            Sql.constant(row, "status", OrderStatus.class))
                                    : Changes.lapse(sale.id(), row.getLong(2))),
                    sale.id());
        }
        flush();
        return gate.changeNumber();
    }

    private void send(String line) {
        lines.add(line);
        if (lines.size() == LINES_PER_CALL) {
            flush();
        }
    }

    private void flush() {
        require("load", String.join("\n", lines));
        lines.clear();
    }

    private void require(String name, String... arguments) {
        requireOk(step(name, arguments));
    }

    private static void requireOk(List<Object> reply) {
        if (!reply.get(0).equals("ok")) {
            throw new Outage("Another node took over the rebuild of a gate");
        }
    }

    private List<Object> step(String name, String... arguments) {
        return gates.runNow(
                STEP,
                gateId,
                Stream.concat(Stream.of(name, token), Stream.of(arguments)).toList());
    }
}
