package io.seckill.server.backup;

import io.seckill.model.Ids;
import io.seckill.model.backup.LaterTransaction;
import io.seckill.model.backup.LaterTransaction.State;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row of {@code restore_findings}, whose columns are explained in its migration. */
record Finding(
        long id,
        ProviderName provider,
        String charge,
        String refund,
        @Nullable Long attemptId,
        @Nullable String orderId,
        long amountMinor,
        String currency,
        State state,
        @Nullable String failure,
        @Nullable Long refundId,
        long refundMinor) {
    /** The SQL for a provider's own words, cut to fit a column for failures. */
    static final String FITTED = "LEFT(?, 400)";

    static List<Finding> where(Sql sql, String condition, Object... arguments) {
        return sql.list("SELECT * FROM restore_findings WHERE " + condition, Finding::read, arguments);
    }

    private static Finding read(Row row) {
        return new Finding(
                row.getLong("id"),
                row.constant("provider", ProviderName.class),
                row.getString("charge"),
                row.getString("refund"),
                row.longOrNull("attempt_id"),
                row.stringOrNull("order_id"),
                row.getLong("amount_minor"),
                row.getString("currency"),
                row.constant("state", State.class),
                row.stringOrNull("failure"),
                row.longOrNull("refund_id"),
                row.getLong("refund_minor"));
    }

    /** Of a payment: the sum of its refunds that meet the condition. */
    long refundsMinor(Sql sql, String condition) {
        return sql.number(
                "SELECT COALESCE(SUM(amount_minor), 0) FROM restore_findings WHERE provider = ? AND charge = ? AND refund <> '' AND "
                        + condition,
                provider,
                charge);
    }

    LaterTransaction show() {
        return new LaterTransaction(
                Ids.FINDING.format(id),
                provider,
                charge,
                refund.isEmpty() ? null : refund,
                amountMinor,
                currency,
                orderId,
                state,
                failure);
    }
}
