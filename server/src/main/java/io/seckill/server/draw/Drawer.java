package io.seckill.server.draw;

import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Isolation;
import java.util.Optional;

/** Runs the draws that are due. An article's sizes start together, so no size's winners wait for another's ranks. */
public final class Drawer {
    private static final int SALES_AT_ONCE = 32;

    private final Clock clock;
    private final Sealing sealing;
    private final Draws draws;
    private final Isolation sales;
    private final Inbox winners;
    private final Inbox ranks;

    public Drawer(Clock clock, Sealing sealing, Draws draws, Desk desk) {
        this.clock = clock;
        this.sealing = sealing;
        this.draws = draws;
        sales = desk.isolation("Drawing", SALES_AT_ONCE);
        winners = desk.inbox(3, SALES_AT_ONCE);
        ranks = desk.inbox(2, SALES_AT_ONCE);
    }

    public void tick() {
        sales.each(draws.due(clock.millis() + Sealing.LEAD_MILLIS), this::draw);
    }

    private void draw(long saleId) {
        winners.submit(() -> sealing.seal(saleId) ? draws.holdWinners(saleId) : Optional.<Ranks>empty())
                .await()
                .ifPresent(
                        rest -> ranks.submit(() -> draws.finish(saleId, rest)).await());
    }
}
