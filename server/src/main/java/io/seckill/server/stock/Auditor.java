package io.seckill.server.stock;

import io.seckill.model.sale.Audit;
import io.seckill.server.books.Account;
import io.seckill.server.books.Phase;
import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Counts a sale's books afresh from its orders and its movements, and compares the counters and the gate with them. */
public final class Auditor {
    private static final int ATTEMPTS = 3;

    private final Database database;
    private final Gates gates;

    public Auditor(Database database, Gates gates) {
        this.database = database;
        this.gates = gates;
    }

    public Audit audit(long saleId) {
        SaleRow sale = database.call(sql -> SaleRow.find(sql, saleId)).orElseThrow(() -> Refusal.notFound("sale"));

        for (int attempt = 1; ; attempt++) {
            GateReading reading = sale.sellsThroughGate() ? gates.inspect(sale) : GateReading.NONE;
            boolean last = attempt == ATTEMPTS;
            Optional<Audit> audit = database.snapshot(sql -> {
                GateRow gate = GateRow.find(sql, sale.gateId()).orElseThrow();
                return reading.usable() && !reading.inStepWith(gate) && !last
                        ? Optional.empty()
                        : Optional.of(count(
                                sql,
                                SaleRow.find(sql, saleId).orElseThrow(() -> Refusal.notFound("sale")),
                                gate,
                                reading));
            });
            if (audit.isPresent()) {
                return audit.get();
            }
        }
    }

    private static Audit count(Sql sql, SaleRow sale, GateRow gate, GateReading reading) {
        int[] orders = sql.first(
                        "SELECT SUM(IF(status = 'held', quantity, 0)), SUM(IF(status = 'paid' OR status = 'refunded' AND live, quantity, 0)),"
                                + " SUM(status IN ('held', 'paid', 'entered', 'waitlisted') AND live IS NULL OR status IN ('cancelled', 'expired', 'rejected') AND live IS NOT NULL)"
                                + " FROM orders WHERE sale_id = ?",
                        row -> new int[] {row.getInt(1), row.getInt(2), row.getInt(3)},
                        sale.id())
                .orElseThrow();
        int held = orders[0];
        int paid = orders[1];
        List<Entry> pending = reading.pending(sql, gate);
        int queued = pending.stream()
                .filter(entry -> entry.withdrawal() == null)
                .mapToInt(Entry::units)
                .sum();
        int available = sale.stock() - queued - held - paid - sale.returned();

        List<String> problems = new ArrayList<>();
        if (available < 0) {
            problems.add("Oversold by " + -available + " units");
        }
        if (orders[2] > 0) {
            problems.add(orders[2] + " orders have a status that does not fit whether they are live");
        }
        compare(problems, "held", sale.held(), "the orders", held);
        compare(problems, "paid", sale.paid(), "the orders", paid);
        if (sale.phase() != Phase.DRAFT) {
            compareMovements(sql, sale, problems);
        }
        if (sale.phase() == Phase.CLOSED && sale.available() > 0) {
            problems.add(sale.available() + " units are left in a sale that has ended");
        }
        long drift = reading.inStepWith(gate) ? reading.drift(sql, sale, pending) : 0;
        if (drift != 0) {
            problems.add("The gate offers " + Math.abs(drift) + (drift > 0 ? " more" : " fewer")
                    + " units than the ledger has");
        }
        return new Audit(
                sale.stock(),
                available,
                queued,
                held,
                paid,
                sale.returned(),
                problems.isEmpty(),
                problems,
                reading.usable());
    }

    private static void compareMovements(Sql sql, SaleRow sale, List<String> problems) {
        Map<Account, Long> balances = new EnumMap<>(Account.class);
        sql.each(
                "SELECT source, target, SUM(units) FROM stock_movements WHERE sale_id = ? GROUP BY source, target",
                row -> {
                    balances.merge(row.constant("source", Account.class), -row.getLong(3), Long::sum);
                    balances.merge(row.constant("target", Account.class), row.getLong(3), Long::sum);
                },
                sale.id());
        compare(problems, "available", sale.available(), "the movements", balances.getOrDefault(Account.AVAILABLE, 0L));
        compare(problems, "held", sale.held(), "the movements", balances.getOrDefault(Account.HELD, 0L));
        compare(problems, "paid", sale.paid(), "the movements", balances.getOrDefault(Account.PAID, 0L));
        compare(problems, "returned", sale.returned(), "the movements", balances.getOrDefault(Account.RETURNED, 0L));
    }

    private static void compare(List<String> problems, String counter, long recorded, String source, long counted) {
        if (recorded != counted) {
            problems.add("The sale's " + counter + " counter says " + recorded + ", and " + source + " add up to "
                    + counted);
        }
    }
}
