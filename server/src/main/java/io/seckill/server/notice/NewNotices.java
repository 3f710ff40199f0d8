package io.seckill.server.notice;

import io.seckill.model.Ids;
import io.seckill.model.notice.Channel;
import io.seckill.model.notice.NoticeKind;
import io.seckill.server.channel.Setup;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.outbox.Alert;
import io.seckill.server.outbox.NoticeRow;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rows that one transaction adds to {@code notices}. */
final class NewNotices {
    private record ToShopper(
            NoticeKind kind,
            long shopperId,
            SaleRow sale,
            long serial,
            @Nullable String detail,
            long at,
            long dueAt) {}

    private static final String INSERT =
            "INSERT INTO notices (id, channel, priority, kind, shopper_id, sale, serial, detail, at, due_at, extend_at)";

    private final List<ToShopper> wanted = new ArrayList<>();
    private final long nowMillis;

    NewNotices(long nowMillis) {
        this.nowMillis = nowMillis;
    }

    /** Unless it is no longer true. */
    void add(
            NoticeKind kind,
            long shopperId,
            SaleRow sale,
            @Nullable OrderRow order,
            @Nullable String detail,
            long atMillis) {
        if (Rules.isTrue(kind, sale, order, detail, nowMillis)) {
            long dueAt = Math.max(nowMillis, Rules.dueAt(kind, sale, order));
            wanted.add(new ToShopper(
                    kind, shopperId, sale, order == null ? 0 : order.id().serial(), detail, atMillis, dueAt));
        }
    }

    /** Those for shoppers who can be reached. */
    void write(Sql sql, Setup setup) {
        Map<Long, Contact> contacts =
                Contact.of(sql, wanted.stream().map(ToShopper::shopperId).collect(Collectors.toSet()));
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (ToShopper each : wanted) {
            Channel channel =
                    contacts.getOrDefault(each.shopperId, Contact.NONE).channel(each.kind, setup);
            if (channel != null) {
                rows.add(new @Nullable Object[] {
                    Ids.next(),
                    channel,
                    Rules.priority(each.kind),
                    each.kind,
                    each.shopperId,
                    each.sale.id(),
                    each.serial,
                    each.detail,
                    each.at,
                    each.dueAt,
                    Rules.extendAt(each.kind, each.sale, each.at)
                });
            }
        }
        sql.insertAll(INSERT, rows, "");
    }

    /** The detail of each is its address, a space and the alert. */
    static void toStaff(Sql sql, List<String> addresses, NoticeKind kind, Alert alert, long nowMillis) {
        sql.insertAll(
                INSERT,
                addresses.stream()
                        .map(address -> new Object[] {
                            Ids.next(),
                            Channel.MAIL,
                            Rules.priority(kind),
                            kind,
                            NoticeRow.STAFF,
                            0,
                            0,
                            address + " " + alert.detail(),
                            nowMillis,
                            nowMillis,
                            0
                        })
                        .toList(),
                "");
    }
}
