package io.seckill.server.review;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.review.BuyerGroups;
import io.seckill.model.review.Removal;
import io.seckill.model.review.RemovalOutcome;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Inbox;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;

public record BuyerRoutes(Reviews reviews, Removals removals) {

    private static final String SALE = "/api/admin/sales/{id}";
    private static final int BODY_BYTES = 64 * 1024;
    private static final int MAX_WAITING_REVIEWS = 8;

    public void addTo(Routes routes, Desk office) {
        // One at a time, which bounds their memory.
        Inbox inbox = office.inbox(1, MAX_WAITING_REVIEWS);
        routes.add(
                Route.get(SALE + "/buyer-groups", "Orders that look like one buyer's, in the sale and its other sizes")
                        .answers(200, BuyerGroups.class)
                        .refuses(ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE)
                        .async(call -> {
                            long saleId = call.id(Ids.SALE);
                            return inbox.submit(() -> reviews.of(saleId));
                        }));
        routes.add(Route.post(
                        SALE + "/removals",
                        "Ban, cancel and refund a group of buyers, so that their units go to the line")
                .body(Removal.class, BODY_BYTES)
                .answers(200, RemovalOutcome.class)
                .refuses(ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE)
                .resumable()
                .blocking(call -> removals.remove(
                        call.id(Ids.SALE),
                        call.body(Removal.class),
                        call.staff().name())));
    }
}
