package io.seckill.sim.run;

import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.simulation.Load;
import io.seckill.sim.admin.FairStart;
import org.jspecify.annotations.Nullable;

/** One crowd to send at one rehearsal. */
public record Trial(
        String label,
        Pipeline pipeline,
        Allocation allocation,
        @Nullable Integer paymentWindowSeconds,
        Load load) {
    private static final int WARM_UP_CALLS = 3_000;
    private static final int WARM_UP_JOURNEYS = 2_000;
    private static final int WARM_UP_SECONDS = 2;
    private static final int WARM_UP_STOCK = 300;

    Trial with(String newLabel, Load newLoad) {
        return new Trial(newLabel, pipeline, allocation, paymentWindowSeconds, newLoad);
    }

    /** A short run down the same paths, with both winners and refusals. */
    Trial warmUp() {
        int shoppers = switch (load.scenario()) {
            case PURCHASE, BROWSE -> Math.min(load.shoppers(), Math.max(1, WARM_UP_CALLS / load.rounds()));
            case BOTS -> Math.min(load.shoppers(), WARM_UP_JOURNEYS / 4);
            case SHOPPING, FLASH_CROWD -> Math.min(load.shoppers(), WARM_UP_JOURNEYS);
            case CAPACITY -> Math.min(load.shoppers() * 4, WARM_UP_JOURNEYS);
        };
        Load small = load.resized(shoppers, Math.clamp(shoppers / 4, 1, WARM_UP_STOCK));
        return with(label, small.lasting(WARM_UP_SECONDS));
    }

    NewRehearsal terms() {
        return new NewRehearsal(
                load.stock(),
                load.shoppers(),
                pipeline,
                load.captcha(),
                paymentWindowSeconds,
                1,
                allocation,
                FairStart.LOBBY_SECONDS,
                FairStart.CLAIM_SECONDS);
    }
}
