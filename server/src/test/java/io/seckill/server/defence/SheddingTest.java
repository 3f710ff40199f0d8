package io.seckill.server.defence;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.defence.Shedding;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.web.Priority;
import io.seckill.server.web.RawConnection;
import io.vertx.core.Promise;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Routes of the test's own stand for slow work, so that the load does not depend on the machine. */
class SheddingTest extends Defended {

    private final TestSale sale = node.sale(100);
    private final TestSale rehearsal = rehearsal();
    private final List<CompletableFuture<Answer>> stuck = new ArrayList<>();

    @AfterEach
    void releaseTheStuck() {
        OwnRoutes.release.complete();
        stuck.forEach(answer -> answer.join().expect(200));
        OwnRoutes.release = Promise.promise();
        assertThat(defence.status().inFlight()).isZero();
    }

    private void fill(Priority priority, int inFlight) {
        while (node.parts().door().load().inFlight(priority) < inFlight) {
            int before = node.parts().door().load().inFlight(priority);
            stuck.add(node.anonymous().sendAsync("GET", "/stuck/" + priority, null));
            Eventually.get(() -> node.parts().door().load().inFlight(priority), count -> count > before);
        }
    }

    /** Which of a rehearsal, browsing, entering and buying are turned away now. */
    private List<String> shed() {
        Api shopper = node.shopper();
        List<String> shed = new ArrayList<>();
        note(shed, "rehearsal", rehearsal.buy(rehearser(rehearsal, 1)));
        note(shed, "browse", shopper.get("/api/sales"));
        note(shed, "enter", shopper.post("/api/sales/" + sale.id() + "/path", "{}"));
        note(shed, "buy", sale.buy(shopper));
        return shed;
    }

    private static void note(List<String> shed, String kind, Answer answer) {
        if ("overloaded".equals(answer.code())) {
            assertThat(answer.header("Retry-After")).isEqualTo("1");
            shed.add(kind);
        }
    }

    private void assertEssentialsAnswer(Api winner, String orderId) {
        winner.get(sale.orderPath(orderId)).expect(200);
        winner.get("/health/live").expect(200);
        node.admin().get("/api/admin/sales").expect(200);
    }

    @Test
    void aStormOfEntrantsLeavesBuyingAlone() {
        set("maxInFlight", 8);

        fill(Priority.ENTER, 8);

        assertThat(shed()).containsExactly("enter");
    }

    @Test
    void purchasesInFlightShedRehearsalsThenEntrantsThenPurchases() {
        Api winner = node.shopper();
        String orderId = sale.hold(winner, 1).orderId();
        set("maxInFlight", 8);

        fill(Priority.BUY, 3);
        assertThat(shed()).isEmpty();
        fill(Priority.BUY, 4);
        assertThat(shed()).containsExactly("rehearsal");
        fill(Priority.BUY, 6);
        assertThat(shed()).containsExactly("rehearsal", "enter");
        fill(Priority.BUY, 8);
        assertThat(shed()).containsExactly("rehearsal", "enter", "buy");
        assertEssentialsAnswer(winner, orderId);

        releaseTheStuck();
        assertThat(shed()).isEmpty();
    }

    @Test
    @Slow
    void lastingLagShedsAllButBuyingAndTheEssentialsUntilItIsOver() throws IOException, InterruptedException {
        Api winner = node.shopper();
        String orderId = sale.hold(winner, 1).orderId();
        set("maxLagMillis", 10);
        AtomicBoolean over = new AtomicBoolean();
        List<RawConnection> connections = new ArrayList<>();
        for (int i = 0; i < 30 * Runtime.getRuntime().availableProcessors(); i++) {
            connections.add(new RawConnection(node));
        }
        // Past the requests in which an event loop counts as cold.
        for (RawConnection connection : connections) {
            connection.write(RawConnection.head("GET /health/live").repeat(200));
            for (int i = 0; i < 200; i++) {
                connection.read();
            }
        }
        List<Thread> load = connections.stream()
                .map(connection -> new Thread(() -> holdTheLoopUp(connection, over)))
                .toList();
        load.forEach(Thread::start);
        try {
            Eventually.holds(() -> assertThat(shed()).containsExactly("rehearsal", "browse", "enter"));
            assertEssentialsAnswer(winner, orderId);
            Eventually.get(
                    defence::status, status -> status.shedding() == Shedding.ENTRANTS && status.lagMillis() > 10);
        } finally {
            over.set(true);
            for (Thread thread : load) {
                thread.join();
            }
        }

        Eventually.get(defence::status, status -> status.shedding() == Shedding.NOTHING);
        node.anonymous().get("/api/sales/s_1").expect(ErrorCode.NOT_FOUND);
    }

    private static void holdTheLoopUp(RawConnection connection, AtomicBoolean over) {
        String staff = "Authorization: Bearer " + node.admin().token();
        try (connection) {
            while (!over.get()) {
                connection.call("GET /stuck/loop", staff);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
