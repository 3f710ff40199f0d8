package io.seckill.server.report;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Page;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.report.OrderDetail;
import io.seckill.model.report.OrderSummary;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.order.OrderPath;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Staff find orders. */
public record SearchRoutes(OrderSearch search, SearchBox box, OrderFiles files) {

    public void addTo(Routes routes) {
        routes.add(
                Scope.declareQuery(Route.get("/api/admin/orders", "Search orders, queued ones included; newest first"))
                        .query(
                                "q",
                                String.class,
                                "An order's or a shopper's id, an email address, a payment's reference, a tracking number, the start of a name or a last name, or the end of a phone number")
                        .query("status", OrderStatus.class, "Only orders that have this status now")
                        .query("toShip", boolean.class, "Only orders that are on the packing list")
                        .query("phone", String.class, "The account's phone number, as typed")
                        .query("shopperId", String.class, "Only this shopper's orders")
                        .query("orderId", String.class, "Only this order")
                        .answersPage(OrderSummary.class)
                        .blocking(this::search));
        routes.add(Route.get("/api/admin/orders/{orderId}", "An order with its address, payments and history")
                .answers(200, OrderDetail.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call -> files.read(OrderPath.of(call))));
    }

    private Page<OrderSummary> search(Call call) {
        OrderId orderId = orderId(call, "orderId", "must be an order's id");
        Optional<Long> byId = Scope.id(call, "shopperId", Ids.SHOPPER);
        Optional<Long> byPhone = Scope.text(call, "phone")
                .map(phone -> box.withPhone(phone).stream().findFirst().orElse(Ids.NONE));
        if (byId.isPresent() && byPhone.isPresent() && !byId.equals(byPhone)) {
            return new Page<>(List.of(), null);
        }
        OrderSearch.Query query = new OrderSearch.Query(
                Scope.ofQuery(call),
                call.query("status", OrderStatus.class).orElse(null),
                byId.or(() -> byPhone).orElse(null),
                orderId,
                Scope.text(call, "q").map(box::find).orElse(null),
                call.query("toShip", Boolean.class).orElse(false));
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
}
