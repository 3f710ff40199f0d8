package io.seckill.sim.drill;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** A round's shoppers who pay at the provider. They set out over its first seconds, and may still be at it in a later round. */
final class Payers {
    static final int COUNT = 12;
    private static final int SET_OUT_MILLIS = 3000;

    private final List<Payer> all = new ArrayList<>();
    private final List<FutureTask<?>> errands = new ArrayList<>();

    Payers(Round round, int firstNumber) throws InterruptedException {
        Random random = round.random();
        for (int i = 0; i < COUNT; i++) {
            all.add(new Payer(round, firstNumber + i, new Random(random.nextLong())));
        }
        Payer.Plan[] plans = Payer.Plan.values();
        for (int i = 0; i < COUNT; i++) {
            Payer payer = all.get(i);
            Payer.Plan plan = round.fault() == Fault.PAY_AT_EXPIRY ? Payer.Plan.PAY_AT_EXPIRY : plans[i % plans.length];
            Duration delay = Duration.ofMillis(random.nextInt(SET_OUT_MILLIS));
            errands.add(new FutureTask<>(() -> {
                payer.follow(plan, delay);
                return true;
            }));
        }
        errands.forEach(Thread::startVirtualThread);
    }

    List<Payer> all() {
        return all;
    }

    /** Waits for them all, and gives the answers that none should have had. */
    List<String> finish() throws InterruptedException {
        List<String> surprises = new ArrayList<>();
        for (FutureTask<?> errand : errands) {
            try {
                errand.get();
            } catch (ExecutionException e) {
                surprises.add(String.valueOf(e.getCause()));
            }
        }
        return surprises;
    }
}
