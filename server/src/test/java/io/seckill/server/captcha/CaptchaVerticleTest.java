package io.seckill.server.captcha;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.IntNode;
import io.seckill.model.Ids;
import io.seckill.model.captcha.CaptchaAnswer;
import io.seckill.server.fixture.Rig;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.sale.Listing;
import io.seckill.server.token.Secrets;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import io.vertx.junit5.VertxTestContext;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class CaptchaVerticleTest {
    private static final long SHOPPER = 7;

    private final TestNode node = TestNode.shared();
    private final TestSale sale = node.sale(node.terms(1).put("captcha", "image"));
    private Rig rig;
    private CaptchaVerticle captchas;

    @BeforeEach
    void deploy(Vertx vertx) {
        rig = new Rig(vertx, node);
        captchas = rig.deploy(new CaptchaVerticle(rig.settings, rig.redis, rig.clock, Secrets.RANDOM));
    }

    private CaptchaAnswer answer(int offBy) {
        String id = captchas.issue(sale.listing(), SHOPPER).await().captchaId();
        return new CaptchaAnswer(id, IntNode.valueOf(AnswerKey.of(sale, Ids.SHOPPER.format(SHOPPER), id) + offBy));
    }

    @Test
    void aPictureIsPaintedElsewhereAndHandedBackOnTheCallersEventLoop(VertxTestContext test) {
        Listing listing = sale.listing();
        Context caller = rig.vertx.getOrCreateContext();
        caller.runOnContext(_ -> captchas.issue(listing, SHOPPER)
                .onComplete(test.succeeding(captcha -> test.verify(() -> {
                    assertThat(Vertx.currentContext()).isSameAs(caller);
                    assertThat(captcha.image()).startsWith("data:image/png;base64,");
                    assertThat(captcha.answer()).isNull();
                    test.completeNow();
                }))));
    }

    @Test
    void aCaptchaHasOneTryOnAllNodesTogether() {
        CaptchaVerticle another = rig.deploy(new CaptchaVerticle(rig.settings, rig.redis, rig.clock, Secrets.RANDOM));
        CaptchaVerticle.Try right = captchas.read(sale.listing(), SHOPPER, answer(0));
        CaptchaVerticle.Try wrong = captchas.read(sale.listing(), SHOPPER, answer(1));

        assertThat(captchas.judge(List.of(right, wrong, right)).await()).containsExactly(true, false, false);
        assertThat(another.judge(List.of(right)).await()).containsExactly(false);
    }

    @Test
    void anotherShoppersCaptchaIsNotWorthATry() {
        assertThat(captchas.read(sale.listing(), SHOPPER + 1, answer(0))).isNull();
    }
}
