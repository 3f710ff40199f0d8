package io.seckill.server.path;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.IntNode;
import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.captcha.CaptchaAnswer;
import io.seckill.server.captcha.AnswerKey;
import io.seckill.server.captcha.CaptchaVerticle;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Rig;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.platform.Refusal;
import io.seckill.server.token.Secrets;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class PathVerticleTest {
    private final TestNode node = TestNode.shared();
    private final TestSale sale = node.sale(node.terms(1).put("captcha", "image"));
    private CaptchaVerticle captchas;
    private PathVerticle paths;

    @BeforeEach
    void deploy(Vertx vertx) {
        Rig rig = new Rig(vertx, node);
        captchas = rig.deploy(new CaptchaVerticle(rig.settings, rig.redis, rig.clock, Secrets.RANDOM));
        paths = rig.deploy(new PathVerticle(rig.settings, rig.clock, captchas));
    }

    private CaptchaAnswer answer(long shopperId, int offBy) {
        String id = captchas.issue(sale.listing(), shopperId).await().captchaId();
        return new CaptchaAnswer(id, IntNode.valueOf(AnswerKey.of(sale, Ids.SHOPPER.format(shopperId), id) + offBy));
    }

    @Test
    void tradesThatArriveTogetherEachGetTheirOwnOutcome() {
        List<CaptchaAnswer> answers =
                IntStream.range(0, 20).mapToObj(i -> answer(i + 1, i % 2)).toList();

        List<Future<String>> trades = IntStream.range(0, 20)
                .mapToObj(i -> paths.trade(sale.listing(), i + 1, answers.get(i)))
                .toList();

        for (int i = 0; i < trades.size(); i += 2) {
            String path = trades.get(i).await();
            assertThat(paths.paths().admits(path, sale.listing(), i + 1)).isTrue();
            assertThat(paths.paths().admits(path, sale.listing(), i + 2)).isFalse();
            assertThatThrownBy(trades.get(i + 1)::await)
                    .isInstanceOfSatisfying(
                            Refusal.class,
                            refusal -> assertThat(refusal.problem().code()).isEqualTo(ErrorCode.CAPTCHA_FAILED));
        }
    }

    @Test
    void aPathFromThisVerticleBuysOnAnotherNodeAndItsCaptchaIsSpent() {
        Api shopper = node.shopper();
        CaptchaAnswer answer = answer(shopper.shopperId(), 0);

        String path = paths.trade(sale.listing(), shopper.shopperId(), answer).await();

        Eventually.holds(
                () -> shopper.post("/api/sales/" + sale.id() + "/buy/" + path).expect(202));
        shopper.post("/api/sales/" + sale.id() + "/path", answer).expect(ErrorCode.CAPTCHA_FAILED);
    }
}
