package io.seckill.server.channel;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class LineTest {
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
    private static final Attempt TAKEN = Attempt.answered(204);

    @Test
    void codesGoFirstAndHaveAConnectionOfTheirOwn() {
        Vertx vertx = TestNode.shared().parts().vertx();
        Line line = new Line(vertx, new Line.Limits(3, null));
        List<String> begun = new CopyOnWriteArrayList<>();
        Promise<Attempt> firstEnds = Promise.promise();

        vertx.runOnContext(_ -> {
            for (String name : List.of("notice 1", "notice 2", "notice 3", "code 1", "code 2")) {
                line.send(name.startsWith("code"), () -> {
                    begun.add(name);
                    return name.equals("notice 1")
                            ? firstEnds.future()
                            : Promise.<Attempt>promise().future();
                });
            }
            firstEnds.complete(TAKEN);
        });

        Eventually.holds(() -> assertThat(begun).containsExactly("notice 1", "notice 2", "code 1", "code 2"));
    }

    /** Offers a message every tenth of a millisecond to a server that takes 200 a second, and counts those of the last second. */
    private static int begunInTheThirdSecond(Integer stated) {
        Pace pace = new Pace(0);
        int[] begun = new int[3];
        for (long now = 0; now < 3 * SECOND; now += SECOND / 10_000) {
            if (pace.take(stated, now) == 0) {
                pace.ended(++begun[(int) (now / SECOND)] <= 200 ? TAKEN : Attempt.refused(451, "Later", false), now);
            }
        }
        return begun[2];
    }

    @Test
    void thePaceIsTheStatedOneOrTheOneThatTheServerShows() {
        assertThat(begunInTheThirdSecond(100)).isBetween(94, 96);
        assertThat(begunInTheThirdSecond(null)).isBetween(189, 191);
    }
}
