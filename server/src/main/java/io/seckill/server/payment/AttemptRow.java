package io.seckill.server.payment;

import static java.util.Objects.requireNonNull;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.payment.AttemptState;
import io.seckill.model.payment.PaymentAttempt;
import io.seckill.model.payment.WayToPay;
import io.seckill.model.provider.PaymentMethod;
import io.seckill.model.provider.ProviderMode;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.books.Parts;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Terms;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row of {@code payment_attempts}, whose columns are explained in its migration. Times are milliseconds. */
record AttemptRow(
        long id,
        OrderId orderId,
        ProviderName provider,
        String account,
        ProviderMode mode,
        PaymentMethod method,
        AttemptState state,
        Parts parts,
        String currency,
        @Nullable String frozenJson,
        boolean stopsClock,
        long createdAt,
        @Nullable Long sentAt,
        long deadline,
        @Nullable String reference,
        @Nullable String wayJson,
        long usableUntil,
        @Nullable String failure,
        boolean told,
        @Nullable Long closingSince,
        Errand errand,
        @Nullable Long dueAt) {

    /** Why the provider is to be called next. */
    enum Errand {
        START,
        CLOSE,
        /** The shopper has come back, and is waiting. */
        CHECK,
        POLL
    }

    /** The address that was priced, and what the provider is told. */
    record Frozen(
            DeliveryDetails details,
            String description,
            String returnUrl,
            String noticeUrl,
            String shopperIp,
            @Nullable String payer) {

        /** Asking about an attempt and closing it need none of this. */
        static final Frozen ERASED = new Frozen(DeliveryDetails.NONE, "", "", "", "", null);
    }

    /** The columns of an attempt that is over. */
    static final String OVER = "due_at = NULL, terms = NULL, way = NULL";

    static AttemptRow read(Row row) {
        return new AttemptRow(
                row.getLong("id"),
                new OrderId(row.getLong("sale_id"), row.getLong("serial")),
                row.constant("provider", ProviderName.class),
                row.getString("account"),
                row.constant("mode", ProviderMode.class),
                row.constant("method", PaymentMethod.class),
                row.constant("state", AttemptState.class),
                Columns.parts(row),
                row.getString("currency"),
                row.stringOrNull("terms"),
                row.getBoolean("stops_clock"),
                row.getLong("created_at"),
                row.longOrNull("sent_at"),
                row.getLong("deadline"),
                row.stringOrNull("reference"),
                row.stringOrNull("way"),
                row.getLong("usable_until"),
                row.stringOrNull("failure"),
                row.getBoolean("told"),
                row.longOrNull("closing_since"),
                row.constant("errand", Errand.class),
                row.longOrNull("due_at"));
    }

    static AttemptRow get(Sql sql, long id) {
        return where(sql, "id = " + id).getFirst();
    }

    /** Oldest first. */
    static List<AttemptRow> of(Sql sql, OrderId order) {
        return where(sql, OrderId.condition(List.of(order)) + " ORDER BY id");
    }

    static List<AttemptRow> where(Sql sql, String condition) {
        return sql.list("SELECT * FROM payment_attempts WHERE " + condition, AttemptRow::read);
    }

    /** An order has at most one such attempt. */
    boolean underWay() {
        return state == AttemptState.QUEUED || state == AttemptState.OPEN;
    }

    boolean clockStopped() {
        return state == AttemptState.QUEUED && stopsClock;
    }

    boolean madeWith(Provider other) {
        return provider == other.name() && account.equals(other.account()) && mode == other.mode();
    }

    Frozen frozen() {
        return frozenJson == null ? Frozen.ERASED : Json.read(frozenJson, Frozen.class);
    }

    /** For an open attempt. */
    WayToPay way() {
        return Json.read(requireNonNull(wayJson), WayToPay.class);
    }

    Terms terms() {
        Frozen frozen = frozen();
        return new Terms(
                Ids.ATTEMPT.format(id),
                method,
                parts.totalMinor(),
                currency,
                frozen.description,
                Instant.ofEpochMilli(deadline),
                frozen.returnUrl,
                frozen.noticeUrl,
                frozen.shopperIp,
                frozen.payer,
                reference);
    }

    PaymentAttempt show() {
        return new PaymentAttempt(
                Ids.ATTEMPT.format(id),
                provider,
                mode,
                state,
                parts.totalMinor(),
                currency,
                reference,
                failure,
                Instant.ofEpochMilli(createdAt));
    }
}
