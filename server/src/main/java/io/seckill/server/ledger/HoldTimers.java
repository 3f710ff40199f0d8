package io.seckill.server.ledger;

import io.seckill.server.platform.Sql;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A transaction's rows for {@code hold_timers}. The sweep checks each order's own deadline, so neighbours can share one. */
final class HoldTimers {
    private record Due(long saleId, long atMillis) {}

    private final Map<Due, Deque<Books.Run>> runs = new LinkedHashMap<>();

    void add(long saleId, Books.Run run, long dueAtMillis) {
        Deque<Books.Run> own = runs.computeIfAbsent(new Due(saleId, dueAtMillis), _ -> new ArrayDeque<>());
        Books.Run last = own.peekLast();
        if (last != null
                && run.first() > last.last()
                && new OrderId(saleId, run.first()).entry() - new OrderId(saleId, last.last()).entry() <= 1) {
            own.removeLast();
            own.add(new Books.Run(last.first(), run.last()));
        } else {
            own.add(run);
        }
    }

    void write(Sql sql) {
        List<Object[]> rows = new ArrayList<>();
        runs.forEach((due, own) ->
                own.forEach(run -> rows.add(new Object[] {due.atMillis, due.saleId, run.first(), run.last()})));
        sql.deferInserts("INSERT INTO hold_timers (due_at, sale_id, first_serial, last_serial)", rows);
    }
}
