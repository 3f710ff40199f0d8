package io.seckill.server.report;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Page;
import io.seckill.model.account.Language;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.report.Accounts;
import io.seckill.model.report.Export;
import io.seckill.model.report.GoodsSold;
import io.seckill.model.report.OrderBatch;
import io.seckill.model.report.Statement;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What staff read about money and goods, and the files and slips that they take away. */
public record ReportRoutes(Database database, Exports exports, PackingSlips slips, AccountBook accounts) {

    private static final String CSV = "text/csv; charset=utf-8";
    private static final String HTML = "text/html; charset=utf-8";
    private static final Pattern DATE = Pattern.compile("2[01][0-9]{2}-[0-9]{2}-[0-9]{2}");

    public void addTo(Routes routes) {
        routes.add(Scope.declareQuery(Route.get("/api/admin/payments", "Payments, newest first"))
                .query("state", PaymentState.class, "`owed` lists the refunds that are due")
                .answersPage(Payment.class)
                .blocking(call -> Page.of(
                        database.call(sql -> Statements.payments(
                                sql,
                                Scope.ofQuery(call),
                                call.query("state", PaymentState.class),
                                call.cursor(Ids.PAYMENT, Long.MAX_VALUE),
                                call.pageSize() + 1)),
                        call.pageSize(),
                        Payment::id)));
        routes.add(dated(Route.get("/api/admin/accounts", "Goods, shipping, tax, refunds and net, by day and currency"))
                .answers(200, Accounts.class)
                .blocking(this::readAccounts));
        routes.add(csv(dated(Route.get("/api/admin/accounts.csv", "A row for each day and currency")))
                .download(CSV, (call, out) -> {
                    Accounts read = readAccounts(call);
                    name(call, "accounts-" + read.from() + "-" + read.to() + ".csv");
                    AccountBook.write(read, forExcel(call), out);
                }));
        routes.add(Scope.declareQuery(Route.get(
                        "/api/admin/packing-slips.html",
                        "A page to print, with a slip for each order on the packing list"))
                .query(
                        "orderIds",
                        String.class,
                        "Instead, up to " + OrderBatch.MAX_SLIPS + " paid orders, separated by commas")
                .query("language", Language.class, "For shoppers whose own is not known; `en` by default")
                .refuses(ErrorCode.WRONG_STATE)
                .download(HTML, this::writeSlips));
        for (String scope : List.of("sales", "campaigns", "articles")) {
            addFor(routes, "/api/admin/" + scope + "/{id}/");
        }
    }

    private void addFor(Routes routes, String scopePath) {
        routes.add(Route.get(scopePath + "statement", "The money received, kept, refunded and owed")
                .answers(200, Statement.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call -> database.snapshot(sql -> Statements.of(sql, Scope.ofPath(sql, call)))));
        routes.add(Route.get(scopePath + "goods", "What was sold and shipped, by article and size")
                .answers(200, GoodsSold.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call -> database.snapshot(sql -> Goods.of(sql, Scope.ofPath(sql, call)))));
        for (Export export : Export.values()) {
            String summary = switch (export) {
                case ORDERS -> "A row for each order";
                case PACKING -> "A row for each paid order that has yet to be shipped, with its address";
                case PAYMENTS -> "A row for each payment";
            };
            routes.add(csv(Route.get(scopePath + export.fileName(), summary))
                    .refuses(ErrorCode.NOT_FOUND)
                    .download(CSV, (call, out) -> {
                        boolean forExcel = forExcel(call);
                        Scope scope = database.call(sql -> Scope.ofPath(sql, call));
                        name(call, scope.name() + "-" + export.fileName());
                        exports.write(export, scope, forExcel, out);
                    }));
        }
    }

    private void writeSlips(Call call, OutputStream out) throws IOException {
        Language language = call.query("language", Language.class).orElse(Language.EN);
        Scope scope = Scope.ofQuery(call);
        String chosen = call.query("orderIds");
        name(call, "packing-slips.html");
        if (chosen == null) {
            slips.write(scope, language, out);
            return;
        }
        List<OrderId> ids = Stream.of(chosen.split(",", -1))
                .map(text -> OrderId.parse(text.strip())
                        .orElseThrow(() -> Refusal.badField("orderIds", "must be orders' ids, separated by commas")))
                .distinct()
                .toList();
        if (ids.size() > OrderBatch.MAX_SLIPS || !scope.equals(Scope.ALL_REAL)) {
            throw Refusal.badField(
                    "orderIds", "may name at most " + OrderBatch.MAX_SLIPS + " orders, and goes with no other filter");
        }
        slips.write(ids, language, out);
    }

    private Accounts readAccounts(Call call) {
        return accounts.read(date(call, "from"), date(call, "to"));
    }

    private static Route dated(Route route) {
        return route.query(
                        "from",
                        String.class,
                        "The first day, such as 2030-01-01; by default the first of the last day's month")
                .query("to", String.class, "The last day, in the shop's time zone; today by default");
    }

    private static @Nullable LocalDate date(Call call, String name) {
        Refusal fault = Refusal.badField(name, "must be a date such as 2030-01-31, in the years 2000 to 2199");
        Optional<String> text = Scope.text(call, name);
        if (text.isPresent() && !DATE.matcher(text.get()).matches()) {
            throw fault;
        }
        try {
            return text.map(LocalDate::parse).orElse(null);
        } catch (DateTimeParseException _) {
            throw fault;
        }
    }

    private static Route csv(Route route) {
        return route.query(
                "excel",
                boolean.class,
                "`false` leaves out the byte order mark and the guards that keep text from being converted");
    }

    private static boolean forExcel(Call call) {
        return call.query("excel", Boolean.class).orElse(true);
    }

    private static void name(Call call, String file) {
        call.header("Content-Disposition", "attachment; filename=\"" + file + "\"");
    }
}
