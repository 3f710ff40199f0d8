package io.seckill.console.providers;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.User;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.standin.alipay.AlipayStandIn;
import io.seckill.standin.stripe.StripeStandIn;
import io.seckill.standin.wechat.WeChatStandIn;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.util.WaitForAsyncUtils;

@Slow
class ProvidersViewTest {
    @Test
    void anOwnerSetsUpEachProviderAndIsToldWhatIsWrong(@TempDir Path home) throws Exception {
        Vertx vertx = Vertx.vertx();
        StripeStandIn stripe = StripeStandIn.start(vertx);
        AlipayStandIn alipay = AlipayStandIn.start(vertx, AlipayStandIn.Trust.PUBLIC_KEY);
        WeChatStandIn wechat = WeChatStandIn.start(vertx, WeChatStandIn.Trust.PUBLIC_KEY);
        Map<String, String> settings = new HashMap<>();
        List.of(stripe, alipay, wechat).forEach(standIn -> settings.putAll(standIn.environment()));
        try (TestNode node = TestNode.start(settings);
                User owner = User.beside(node, home)) {
            owner.click("go-settings").click("payments").reads("mode-stripe", "Not set up");

            owner.click("keys-stripe")
                    .type("secretKey", "pk_test_1")
                    .type("webhookSecret", "whsec_1")
                    .click("submit")
                    .isAtFault("secretKey");
            enter(owner, stripe.keys(), "secretKey", "webhookSecret");
            owner.reads("verdict-stripe", "The connection works.").reads("mode-stripe", "Test: no real money");

            enter(owner.click("keys-alipay"), alipay.keys(), "appId", "sellerId", "privateKey", "alipayPublicKey");
            owner.reads("verdict-alipay", "The connection works.");

            enter(
                    owner.click("keys-wechat"),
                    wechat.keys(),
                    "merchantId",
                    "appId",
                    "certificateSerial",
                    "apiV3Key",
                    "privateKey",
                    "publicKeyId",
                    "publicKey");
            owner.reads("verdict-wechat", "The connection works.").reads("mode-wechat", "Live: real money");
            assertThat(owner.unnamedControls()).isEmpty();

            stripe.rollKey();
            owner.click("test-stripe").sees("The provider refuses your key.");
            owner.click("remove-stripe").click("submit").reads("mode-stripe", "Not set up");
        } finally {
            vertx.close().await();
        }
    }

    /** Pastes, since typing a key takes seconds. */
    private static void enter(User owner, JsonObject keys, String... fields) throws Exception {
        for (String field : fields) {
            owner.finds(field);
            WaitForAsyncUtils.asyncFx(() -> new FxRobot()
                            .lookup("#" + field)
                            .queryTextInputControl()
                            .setText(keys.getString(field)))
                    .get();
        }
        owner.click("submit");
    }
}
