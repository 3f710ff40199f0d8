package io.seckill.server.report;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Page;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.report.Export;
import io.seckill.model.report.OrderDetail;
import io.seckill.model.report.OrderSummary;
import io.seckill.model.report.Statement;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.order.Holds;
import io.seckill.server.order.OrderPath;
import io.seckill.server.payment.Outboxes;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Staff's view of orders and money. */
public final class ReportRoutes {
    private final Database database;
    private final OrderSearch search;
    private final OrderFiles files;
    private final Exports exports;
    private final Holds holds;
    private final ToLongFunction<String> shopperByPhone;

    /** {@code shopperByPhone} gives {@link Ids#NONE} for a number that is nobody's. */
    public ReportRoutes(Database database, Outboxes outboxes, Holds holds, ToLongFunction<String> shopperByPhone) {
        this.database = database;
        this.holds = holds;
        this.shopperByPhone = shopperByPhone;
        search = new OrderSearch(database, outboxes);
        files = new OrderFiles(database, outboxes);
        exports = new Exports(database, outboxes);
    }

    public void addTo(Routes routes) {
        routes.add(
                Scope.declareQuery(Route.get("/api/admin/orders", "Search orders, queued ones included; newest first"))
                        .query("status", OrderStatus.class, "Only orders that have this status now")
                        .query("phone", String.class, "The account's phone number, as typed")
                        .query("shopperId", String.class, "Only this shopper's orders")
                        .query("orderId", String.class, "Only this order")
                        .answersPage(OrderSummary.class)
                        .blocking(this::search));
        routes.add(Route.get("/api/admin/orders/{orderId}", "An order with its address, payments and history")
                .answers(200, OrderDetail.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call -> files.read(OrderPath.of(call))));
        routes.add(Route.post(
                        "/api/admin/orders/{orderId}/cancel",
                        "Cancel an unpaid order; it does not count against the shopper")
                .answers(200, OrderDetail.class)
                .refuses(ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE, ErrorCode.ORDER_QUEUED)
                .resumable()
                .blocking(call -> cancel(OrderPath.of(call))));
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
        addFor(routes, "/api/admin/sales/{id}/");
        addFor(routes, "/api/admin/campaigns/{id}/");
    }

    private void addFor(Routes routes, String scopePath) {
        routes.add(Route.get(scopePath + "statement", "The money received, kept, refunded and owed")
                .answers(200, Statement.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call -> database.snapshot(sql -> Statements.of(sql, Scope.ofPath(sql, call)))));
        for (Export export : Export.values()) {
            String summary = switch (export) {
                case ORDERS -> "A row for each order";
                case PACKING -> "A row for each paid order that has yet to be shipped, with its address";
                case PAYMENTS -> "A row for each payment";
            };
            routes.add(Route.get(scopePath + export.fileName(), summary)
                    .query(
                            "excel",
                            boolean.class,
                            "`false` leaves out the byte order mark and the guards that keep text from being converted")
                    .refuses(ErrorCode.NOT_FOUND)
                    .download("text/csv; charset=utf-8", (call, out) -> {
                        boolean forExcel = call.query("excel", Boolean.class).orElse(true);
                        Scope scope = database.call(sql -> Scope.ofPath(sql, call));
                        call.header(
                                "Content-Disposition",
                                "attachment; filename=\"" + scope.name() + "-" + export.fileName() + "\"");
                        exports.write(export, scope, forExcel, out);
                    }));
        }
    }

    private Page<OrderSummary> search(Call call) {
        OrderId orderId = orderId(call, "orderId", "must be an order's id");
        Optional<Long> byId = Scope.id(call, "shopperId", Ids.SHOPPER);
        Optional<Long> byPhone = Scope.text(call, "phone").map(shopperByPhone::applyAsLong);
        if (byId.isPresent() && byPhone.isPresent() && !byId.equals(byPhone)) {
            return new Page<>(List.of(), null);
        }
        OrderSearch.Query query = new OrderSearch.Query(
                Scope.ofQuery(call),
                call.query("status", OrderStatus.class).orElse(null),
                byId.or(() -> byPhone).orElse(null),
                orderId);
        return Page.of(
                search.find(
                        query, orderId(call, "cursor", "must be the `next` of an earlier page"), call.pageSize() + 1),
                call.pageSize(),
                OrderSummary::orderId);
    }

    private static @Nullable OrderId orderId(Call call, String name, String fault) {
        return Scope.text(call, name)
                .map(text -> OrderId.parse(text).orElseThrow(() -> Refusal.badField(name, fault)))
                .orElse(null);
    }

    private OrderDetail cancel(OrderId id) {
        OrderStatus status = files.read(id).order().status();
        if (status == OrderStatus.QUEUED) {
            throw new Refusal(ErrorCode.ORDER_QUEUED);
        }
        if (status != OrderStatus.REJECTED) {
            holds.cancel(id, false);
        }
        return files.read(id);
    }
}
