package io.seckill.server.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.Ids;
import io.seckill.server.channel.Attempt;
import io.seckill.server.channel.Lane;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.outbox.Rush;
import io.seckill.server.payment.Till;
import io.seckill.server.platform.Database;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class PaceTest {
    private static final Attempt TAKEN = Attempt.answered(204);
    private static final Attempt REFUSED = Attempt.answered(500);

    private final Lane lane = new Lane();

    private void grow() {
        for (int round = 0; round < 7; round++) {
            lane.ended(Collections.nCopies(lane.begin(0, false), TAKEN), 0);
        }
    }

    @Test
    void aReceiverThatKeepsUpGetsTwoLargeRoundsAndOneThatFailsARest() {
        grow();

        assertThat(List.of(lane.begin(0, false), lane.begin(0, false), lane.begin(0, false)))
                .containsExactly(500, 500, 0);
        lane.ended(List.of(REFUSED), 0);
        lane.ended(List.of(), 0);

        assertThat(List.of(lane.begin(999, false), lane.begin(1000, false), lane.begin(1000, false)))
                .containsExactly(0, 4, 0);
    }

    @Test
    void aRushLeavesOneSmallRound() {
        TestNode node = TestNode.shared();
        Rush rush = new Rush();
        grow();
        node.database().write(sql -> rush.look(sql, 0));
        assertThat(rush.on(0)).isFalse();

        new Till(node).holdMany(node.sale(2000), 2000);
        node.database().write(sql -> rush.look(sql, 500));

        assertThat(List.of(lane.begin(0, rush.on(500)), lane.begin(0, rush.on(500))))
                .containsExactly(50, 0);
    }

    @Test
    void aRoundWaitsForTheOneBeforeAndIsNotSentAfterAFailure() {
        for (Attempt outcome : List.of(TAKEN, REFUSED)) {
            Promise<List<Attempt>> first = Promise.promise();
            lane.inTurn(1, first::future);
            Future<List<Attempt>> second = lane.inTurn(1, () -> Future.succeededFuture(List.of(TAKEN)));
            assertThat(second.isComplete()).isFalse();

            first.complete(List.of(outcome));

            assertThat(second.result()).hasSize(outcome.succeeded() ? 1 : 0);
        }
    }

    @Test
    void aDeliveryThatWasNotTriedIsDueAtOnceAndLosesNoAttempt() {
        Database database = TestNode.shared().database();
        long webhookId = Ids.next();
        // One transaction, so that the janitor cannot take the rows of this unknown endpoint.
        database.write(sql -> {
            for (int event = 1; event <= 3; event++) {
                sql.update(
                        "INSERT INTO webhook_backlog VALUES (?, 0, ?, 0, 'sale_ended', 1, 0, 0, NULL)",
                        webhookId,
                        event);
            }
            List<DeliveryRow> round = DeliveryLog.claim(sql, webhookId, 3, 0);
            assertThat(DeliveryLog.claim(sql, webhookId, 3, 0)).isEmpty();

            DeliveryLog.DELIVERIES.record(sql, round, List.of(TAKEN, REFUSED), 0);

            assertThat(DeliveryLog.claim(sql, webhookId, 3, 0)).singleElement().satisfies(again -> {
                assertThat(again.id()).isEqualTo(round.getLast().id());
                assertThat(again.attempts()).isZero();
            });
            assertThat(DeliveryLog.claim(sql, webhookId, 3, 5000))
                    .extracting(DeliveryRow::id)
                    .containsExactly(round.get(1).id());
            sql.update("DELETE FROM webhook_deliveries WHERE webhook_id = ?", webhookId);
        });
    }
}
