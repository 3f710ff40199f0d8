package io.seckill.server.payment;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.Page;
import io.seckill.model.payment.ComparisonRequest;
import io.seckill.model.payment.DayComparison;
import io.seckill.model.payment.Dispute;
import io.seckill.model.payment.OrderMoney;
import io.seckill.model.payment.PaymentReadiness;
import io.seckill.model.payment.PaymentRefund;
import io.seckill.model.payment.RefundState;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.order.OrderPath;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.function.Function;

/** What staff read of refunds, disputes and attempts, and the comparison with a provider's list. */
record ReviewRoutes(Database database, Methods methods, Comparisons comparisons) {

    private static final String COMPARISONS = "/api/admin/payment-comparisons";

    void addTo(Routes routes) {
        routes.add(Route.get("/api/admin/payment-methods", "Whether a real sale at a price could be paid, and how")
                .query("priceMinor", String.class, "The price of one unit, in minor units")
                .query("currency", String.class, "An ISO 4217 code")
                .answers(200, PaymentReadiness.class)
                .showing(this::readiness));
        routes.add(Route.get("/api/admin/orders/{orderId}/money", "An order's payments, attempts, refunds and disputes")
                .answers(200, OrderMoney.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call -> database.snapshot(sql -> money(sql, OrderPath.of(call)))));
        routes.add(Route.get("/api/admin/refunds", "Refunds, newest first")
                .query("state", RefundState.class, "Only those in this state")
                .answersPage(PaymentRefund.class)
                .blocking(call -> newest(
                        call,
                        "refunds WHERE NOT rehearsal AND "
                                + call.query("state", RefundState.class)
                                        .map(state -> "state = '" + Json.name(state) + "'")
                                        .orElse("TRUE"),
                        Ids.REFUND,
                        row -> RefundRow.read(row).show(),
                        PaymentRefund::id)));
        routes.add(Route.get("/api/admin/disputes", "Disputes, newest first")
                .answersPage(Dispute.class)
                .blocking(call -> newest(call, "disputes WHERE TRUE", Ids.DISPUTE, Disputes::read, Dispute::id)));
        routes.add(Route.get(COMPARISONS, "The comparisons with providers' lists, the latest day first")
                .answersPage(DayComparison.class)
                .blocking(this::comparisonsMade));
        routes.add(Route.post(
                        COMPARISONS,
                        "Compare a day of a provider's list with the books now, and record what they missed")
                .body(ComparisonRequest.class)
                .resumable()
                .answers(200, DayComparison.class)
                .refuses(ErrorCode.PROVIDER_REFUSED)
                .blocking(call -> compare(call.body(ComparisonRequest.class))));
    }

    private PaymentReadiness readiness(Call call) {
        String price = requireNonNullElse(call.query("priceMinor"), "");
        String currency = requireNonNullElse(call.query("currency"), "");
        if (!price.matches("\\d{1,15}")) {
            throw Refusal.badField("priceMinor", "must be a whole number of minor units");
        }
        if (!currency.matches("[A-Za-z]{3}")) {
            throw Refusal.badField("currency", "must be an ISO 4217 code, such as CNY or USD");
        }
        return methods.readiness(Long.parseLong(price), currency.toUpperCase(Locale.ROOT));
    }

    /** An order that is queued, or was lost with its gate, has no row, so an unknown one has nothing rather than a 404. */
    private static OrderMoney money(Sql sql, OrderId id) {
        Purse purse = Purse.of(sql, id);
        return new OrderMoney(
                purse.payments().stream().map(PaymentRow::show).toList(),
                AttemptRow.of(sql, id).stream().map(AttemptRow::show).toList(),
                purse.refunds().stream().map(RefundRow::show).toList(),
                Disputes.of(sql, id));
    }

    private <T> Page<T> newest(Call call, String rows, Ids kind, Function<Row, T> reader, Function<T, String> id) {
        int size = call.pageSize();
        return Page.of(
                database.list(
                        "SELECT * FROM " + rows + " AND id < ? ORDER BY id DESC LIMIT ?",
                        reader,
                        call.cursor(kind, Long.MAX_VALUE),
                        size + 1),
                size,
                id);
    }

    private Page<DayComparison> comparisonsMade(Call call) {
        int size = call.pageSize();
        String cursor = requireNonNullElse(call.query("cursor"), "9999-99-99_z");
        if (!cursor.matches("[\\d-]{10}_[a-z]+")) {
            throw Refusal.badField("cursor", "must be the `next` of an earlier page");
        }
        return Page.of(
                database.list(
                        "SELECT content, CONCAT(day, ' ', provider) AS place FROM payment_comparisons WHERE content IS NOT NULL"
                                + " HAVING place < ? ORDER BY place DESC LIMIT ?",
                        row -> Json.read(row.getString(1), DayComparison.class),
                        cursor.replace('_', ' '),
                        size + 1),
                size,
                made -> made.day() + "_" + Json.name(made.provider()));
    }

    private DayComparison compare(ComparisonRequest request) {
        Provider provider = methods.providers()
                .get(request.provider())
                .orElseThrow(() -> Refusal.badField("provider", "is not set up in this shop"));
        try {
            return comparisons.compare(provider, LocalDate.parse(request.day()));
        } catch (DateTimeParseException _) {
            throw Refusal.badField("day", "must be a date such as 2031-01-31");
        }
    }
}
