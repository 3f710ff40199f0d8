package io.seckill.server.outbox;

import io.seckill.server.channel.Attempt;
import io.seckill.server.channel.Lane;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Redacted;
import java.util.List;
import java.util.function.IntFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs each round in a task of its own, so that a dead receiver delays no other. */
public record Rounds(Inbox tasks, Clock clock) {
    private static final Logger LOG = LoggerFactory.getLogger(Rounds.class);

    /** Starts a round if the lane allows one. {@code more} runs after one that was full and went well. */
    public void start(Object receiver, Lane lane, boolean rush, IntFunction<List<Attempt>> round, Runnable more) {
        int size = lane.begin(clock.millis(), rush);
        if (size == 0) {
            return;
        }
        tasks.submit(() -> round.apply(size))
                .onComplete(
                        attempts -> {
                            lane.ended(attempts, clock.millis());
                            if (attempts.stream().filter(Attempt::settled).count() == size && !rush) {
                                more.run();
                            }
                        },
                        failure -> {
                            if (!(failure instanceof Outage || failure instanceof InterruptedException)) {
                                LOG.error("A round of {} failed", receiver, Redacted.of(failure));
                            }
                            lane.broke(clock.millis());
                        });
    }
}
