package io.seckill.server.draw;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Page;
import io.seckill.model.draw.Draw;
import io.seckill.model.draw.DrawEntry;
import io.seckill.model.draw.OutsideValue;
import io.seckill.model.sale.Allocation;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.sale.Offers;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.RateLimit;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.function.Function;

public final class DrawRoutes {
    private static final int ENTRIES_PER_PAGE = 10_000;

    private final Offers offers;
    private final Draws draws;
    private final Inbox inbox;

    public DrawRoutes(Desk desk, Offers offers, Draws draws) {
        // Its own, so that a crowd of checkers cannot keep staff or payments waiting.
        inbox = desk.inbox(2, 256);
        this.offers = offers;
        this.draws = draws;
    }

    public void addTo(Routes routes) {
        routes.add(publicly(
                Route.get("/api/sales/{id}/draw", "What is public of a draw, or of a fair start's lobby")
                        .answers(200, Draw.class),
                call -> draws.published(call.saleId())));
        routes.add(publicly(
                Route.get(
                                "/api/sales/{id}/draw/entries",
                                "A closed draw's entries in the order of their ids, " + ENTRIES_PER_PAGE
                                        + " to a page unless `limit` asks for fewer")
                        .answersPage(DrawEntry.class)
                        .refuses(ErrorCode.WRONG_STATE)
                        .limit(RateLimit.perRoute(50, 1000)),
                this::entries));
        routes.add(Route.get("/api/admin/sales/{id}/draw", "What is public of a draw, or of a fair start's lobby")
                .answers(200, Draw.class)
                .blocking(call -> draws.published(call.id(Ids.SALE))));
        routes.add(Route.post("/api/admin/sales/{id}/draw", "Give the outside value that a closed draw is waiting for")
                .body(OutsideValue.class)
                .resumable()
                .answers(200, Draw.class)
                .refuses(ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE)
                .blocking(call -> {
                    draws.setOutsideValue(
                            call.id(Ids.SALE), call.body(OutsideValue.class).outsideValue());
                    return draws.published(call.id(Ids.SALE));
                }));
    }

    private Route publicly(Route route, Function<Call, Object> answer) {
        return route.access(Access.PUBLIC)
                .limit(RateLimit.perAddress(2, 250))
                .refuses(ErrorCode.NOT_FOUND)
                .async(call -> {
                    // From memory first, so that an unknown id reaches no database.
                    if (offers.get(call.saleId()).row().allocation() == Allocation.FIRST_COME) {
                        throw Refusal.notFound("draw");
                    }
                    return inbox.submit(() -> answer.apply(call));
                });
    }

    private Page<DrawEntry> entries(Call call) {
        String cursor = call.query("cursor");
        long after = cursor == null
                ? 0
                : OrderId.parse(cursor)
                        .orElseThrow(() -> Refusal.badField("cursor", "must be the `next` of an earlier page"))
                        .serial();
        int size = call.query("limit", ENTRIES_PER_PAGE, 1, ENTRIES_PER_PAGE);
        return Page.of(draws.entries(call.saleId(), after, size + 1), size, DrawEntry::entryId);
    }
}
