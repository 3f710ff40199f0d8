package io.seckill.server.delivery;

import io.seckill.model.ErrorCode;
import io.seckill.model.delivery.AddressBook;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;

/** A shopper's address book. */
public record AddressRoutes(AddressBooks books) {

    private static final String PREFERRED = "/api/delivery-details";
    private static final String BOOK = "/api/addresses";
    private static final String ENTRY = BOOK + "/{id}";

    public void addTo(Routes routes) {
        routes.add(Route.get(PREFERRED, "The shopper's preferred address and invoice details")
                .limit(DeliveryRoutes.READS)
                .answers(200, DeliveryDetails.class)
                .blocking(call -> books.preferred(call.shopper().id())));
        routes.add(Route.put(
                        PREFERRED,
                        "Save the preferred address; the last one stays in the book, and earlier orders keep theirs")
                .limit(DeliveryRoutes.WRITES)
                .body(DeliveryDetails.class)
                .answers(200, DeliveryDetails.class)
                .blocking(call -> books.savePreferred(call.shopper().id(), DeliveryRoutes.edit(call))));
        routes.add(Route.delete(PREFERRED, "Forget every saved address; earlier orders keep theirs")
                .limit(DeliveryRoutes.WRITES)
                .blockingEmpty(call -> books.clear(call.shopper().id())));
        routes.add(Route.get(BOOK, "The shopper's address book")
                .limit(DeliveryRoutes.READS)
                .answers(200, AddressBook.class)
                .blocking(call -> books.read(call.shopper().id())));
        routes.add(change(Route.post(BOOK, "Add an address, which becomes the preferred one"), ErrorCode.WRONG_STATE)
                .body(DeliveryDetails.class)
                .blocking(call -> books.add(call.shopper().id(), call.body(DeliveryDetails.class))));
        routes.add(change(Route.put(ENTRY, "Edit an address; earlier orders keep theirs"), ErrorCode.NOT_FOUND)
                .body(DeliveryDetails.class)
                .blocking(call -> books.edit(call.shopper().id(), call.parameter("id"), DeliveryRoutes.edit(call))));
        routes.add(change(Route.post(ENTRY + "/prefer", "Send new orders to this address"), ErrorCode.NOT_FOUND)
                .blocking(call -> books.prefer(call.shopper().id(), call.parameter("id"))));
        routes.add(change(Route.delete(ENTRY, "Remove an address; earlier orders keep theirs"), ErrorCode.NOT_FOUND)
                .blocking(call -> books.remove(call.shopper().id(), call.parameter("id"))));
    }

    private static Route change(Route route, ErrorCode refusal) {
        return route.limit(DeliveryRoutes.WRITES)
                .answers(200, AddressBook.class)
                .refuses(refusal);
    }
}
