package io.seckill.server.outbox;

import io.seckill.model.Ids;
import io.seckill.model.notice.Channel;
import io.seckill.model.notice.Notice;
import io.seckill.model.notice.NoticeKind;
import io.seckill.model.notice.NoticeState;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.platform.Row;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of {@code notices}. The order is null in a notice that is about none. */
public record NoticeRow(
        long id,
        long shopperId,
        long saleId,
        @Nullable OrderId orderId,
        @Nullable String detail,
        Notice shown) implements Deliveries.Delivery {

    /** The shopper of a notice to staff. */
    public static final long STAFF = 0;

    public static NoticeRow read(Row row) {
        long id = row.getLong("id");
        long shopperId = row.getLong("shopper_id");
        long saleId = row.getLong("sale");
        OrderId orderId = row.getLong("serial") == 0 ? null : new OrderId(saleId, row.getLong("serial"));
        return new NoticeRow(
                id,
                shopperId,
                saleId,
                orderId,
                row.stringOrNull("detail"),
                new Notice(
                        Ids.DELIVERY.format(id),
                        row.constant("kind", NoticeKind.class),
                        row.constant("channel", Channel.class),
                        shopperId == STAFF ? null : Ids.SHOPPER.format(shopperId),
                        saleId == 0 ? null : Ids.SALE.format(saleId),
                        orderId == null ? null : orderId.toString(),
                        Instant.ofEpochMilli(row.getLong("at")),
                        row.constant("state", NoticeState.class),
                        row.getInt("attempts"),
                        Deliveries.instant(row.getLong("last_attempt_at")),
                        row.stringOrNull("last_error"),
                        Deliveries.instant(row.getLong("due_at"))));
    }

    @Override
    public int attempts() {
        return shown.attempts();
    }

    public NoticeKind kind() {
        return shown.kind();
    }
}
