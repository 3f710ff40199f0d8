package io.seckill.server.delivery;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.Erasure;
import io.seckill.model.delivery.OrderDelivery;
import io.seckill.model.delivery.Shipments;
import io.seckill.server.order.OrderPath;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.RateLimit;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.function.UnaryOperator;

public record DeliveryRoutes(Details details, Shipping shipping, Eraser eraser) {

    private static final String ORDER = "/api/sales/{id}/orders/{orderId}";
    private static final String OF_ORDER = ORDER + "/delivery-details";
    static final RateLimit READS = RateLimit.perShopper(2, 30);
    static final RateLimit WRITES = RateLimit.perShopper(0.5, 20);
    private static final int SHIPMENTS_BYTES = 512 * 1024;

    public void addTo(Routes routes) {
        addShoppers(routes);
        routes.add(Route.put(
                        "/api/admin/orders/{orderId}/delivery-details",
                        "Correct an order's address and invoice details, until it is shipped")
                .body(DeliveryDetails.class)
                .query(
                        "evenIfOverLimit",
                        boolean.class,
                        "Also to an address whose household has reached the sale's limit")
                .answers(200, DeliveryDetails.class)
                .refuses(ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE, ErrorCode.HOUSEHOLD_LIMIT)
                .blocking(call -> details.correct(
                        OrderPath.of(call),
                        edit(call),
                        call.query("evenIfOverLimit", Boolean.class).orElse(false))));
        routes.add(Route.post("/api/admin/shipments", "Mark paid orders as shipped")
                .body(Shipments.class, SHIPMENTS_BYTES)
                .resumable()
                .refuses(ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE)
                .blockingEmpty(call -> shipping.ship(call.body(Shipments.class).items())));
        routes.add(
                Route.post("/api/admin/shoppers/{id}/erase", "Erase a shopper's account, addresses and invoice details")
                        .access(Access.OWNER)
                        .body(Erasure.class)
                        .resumable()
                        .refuses(ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE)
                        .blockingEmpty(call -> eraser.erase(call.id(Ids.SHOPPER), call.body(Erasure.class))));
    }

    /** The address is given whole each time. Invoice details that are left out stay. */
    static UnaryOperator<DeliveryDetails> edit(Call call) {
        // Checked now too, so that a faulty body takes no lock.
        call.body(DeliveryDetails.class);
        return present -> call.bodyOver(new DeliveryDetails(null, present.invoice()), DeliveryDetails.class);
    }

    private void addShoppers(Routes routes) {
        // A winner may need these three in order to pay, so they are never shed.
        routes.add(Route.get(OF_ORDER, "An order's address and invoice details")
                .priority(Priority.ESSENTIAL)
                .limit(READS)
                .answers(200, DeliveryDetails.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call -> details.ofOwnOrder(
                                OrderPath.of(call), call.shopper().id())
                        .details()));
        routes.add(Route.get(ORDER + "/delivery", "An order's details, and whether the shopper can still change them")
                .priority(Priority.ESSENTIAL)
                .limit(READS)
                .answers(200, OrderDelivery.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call ->
                        details.ofOwnOrder(OrderPath.of(call), call.shopper().id())));
        routes.add(Route.put(OF_ORDER, "Change the details of an order, until it is quoted or paid")
                .priority(Priority.ESSENTIAL)
                .limit(WRITES)
                .body(DeliveryDetails.class)
                .answers(200, DeliveryDetails.class)
                .refuses(ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE, ErrorCode.HOUSEHOLD_LIMIT)
                .blocking(call -> details.changeOwnOrder(
                        OrderPath.of(call), call.shopper().id(), edit(call))));
    }
}
