package io.seckill.server.customer;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.customer.Customer;
import io.seckill.model.customer.CustomerNote;
import io.seckill.model.customer.PersonalData;
import io.seckill.server.report.SearchBox;
import io.seckill.server.web.RateLimit;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;

public record CustomerRoutes(Customers customers, SearchBox box, Copies copies, Closing closing) {

    private static final String SHOPPER = "/api/admin/shoppers/{id}";

    public void addTo(Routes routes) {
        routes.add(Route.get(SHOPPER, "A shopper's account, addresses, ban and note")
                .answers(200, Customer.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call -> customers.read(call.id(Ids.SHOPPER))));
        routes.add(Route.get("/api/admin/shopper", "Find a shopper, who may have no order")
                .query("q", String.class, "The account's id, email address or phone number")
                .answers(200, Customer.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call -> customers.read(box.shoppers(requireNonNullElse(call.query("q"), "")).stream()
                        .findFirst()
                        .orElse(Ids.NONE))));
        routes.add(Route.put(SHOPPER + "/note", "Replace staff's note on a shopper")
                .body(CustomerNote.class)
                .refuses(ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE)
                .blockingEmpty(call -> customers.setNote(
                        call.id(Ids.SHOPPER), call.body(CustomerNote.class).text())));
        routes.add(Route.get("/api/me/data", "All that the shop keeps about the shopper")
                .limit(RateLimit.perShopper(0.01, 5))
                .answers(200, PersonalData.class)
                .blocking(call -> copies.of(call.shopper().id())));
        routes.add(Route.post(
                        "/api/me/close",
                        "Close the account and erase its data. A refusal's `field` is `sale`, `unshipped` or `refund`")
                .limit(RateLimit.perShopper(0.05, 10))
                .refuses(ErrorCode.WRONG_STATE)
                .blockingEmpty(call -> closing.close(call.shopper().id())));
    }
}
