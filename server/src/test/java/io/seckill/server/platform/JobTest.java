package io.seckill.server.platform;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.live.Trouble;
import io.seckill.server.fixture.Eventually;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class JobTest {
    private static final Duration OFTEN = Duration.ofMillis(10);

    private final Troubles troubles = new Troubles();

    @Test
    void aJobThatThrowsAnErrorIsShownAndRunsAgain(Vertx vertx) {
        AtomicBoolean broken = new AtomicBoolean(true);
        Desk desk = new Desk(troubles);
        Job job = desk.every("fragile", OFTEN, () -> {
            if (broken.get()) {
                throw new StackOverflowError();
            }
        });
        vertx.deployVerticle(new DeskVerticle(desk), DeskVerticle.options()).await();

        Eventually.holds(
                () -> assertThat(troubles.current()).containsExactly(new Trouble(Trouble.Kind.JOB_FAILING, "fragile")));
        broken.set(false);

        Eventually.holds(() -> assertThat(troubles.current()).isEmpty());
        assertThat(job.healthy()).isTrue();
    }

    @Test
    void aRunThatDoesNotEndIsShownUntilItDoes(Vertx vertx) {
        Promise<Void> end = Promise.promise();
        new Job("slow", OFTEN, OFTEN, end::future).start(vertx.getOrCreateContext(), troubles);

        Eventually.holds(
                () -> assertThat(troubles.current()).containsExactly(new Trouble(Trouble.Kind.JOB_STALLED, "slow")));
        end.complete();

        Eventually.holds(() -> assertThat(troubles.current()).isEmpty());
    }
}
