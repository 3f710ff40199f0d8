package io.seckill.server.notice;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.account.Language;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.WebhooksApi;
import io.seckill.model.order.Order;
import io.seckill.model.sale.Rehearsal;
import io.seckill.model.webhook.NewWebhook;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.Till;
import io.seckill.server.webhook.Receiver;
import io.vertx.core.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(MailShop.Shared.class)
class QuietRehearsalTest {

    @Test
    void aRehearsalTellsNobodyEvenWhereItsShopperHasAnAddress(MailShop shop) {
        TestNode node = shop.node;
        Till till = new Till(node);
        WebhooksApi webhooks =
                AdminClient.withToken(node.url(), node.admin().token()).webhooks();
        try (Receiver receiver = new Receiver()) {
            String hook = webhooks.create(new NewWebhook(receiver.url(), List.of(WebhookEvent.values()), true))
                    .id();
            Rehearsal rehearsal = node.admin()
                    .post("/api/admin/rehearsals", JsonObject.of("stock", 1, "shoppers", 1))
                    .expect(201)
                    .as(Rehearsal.class);
            String path = "/api/admin/rehearsals/" + rehearsal.id();
            String token = till.csv(path + "/shoppers.csv").getFirst().get(0);
            Api actor = new Api(node, token);
            node.database()
                    .update(
                            "INSERT INTO shoppers (id, email) VALUES (?, ?)",
                            actor.shopperId(),
                            MailShop.address(actor));
            TestSale stage = new TestSale(node, rehearsal.saleId());
            Order rehearsed = stage.hold(actor, 1);
            till.pay(rehearsed);
            node.admin().post(stage.adminPath("/end")).expect(200);

            // The outbox is emptied in order, so a later real order's messages show that the rehearsal's would have
            // come.
            Api shopper = shop.shopper(Language.EN);
            Order real = node.sale(1).hold(shopper, 1);
            till.pay(real);
            shop.await(shopper, "receipt");
            Eventually.holds(() -> assertThat(receiver.received)
                    .anySatisfy(post -> assertThat(post.message().toString()).contains(real.orderId(), "order.paid")));

            assertThat(shop.kindsTo(actor)).isEmpty();
            assertThat(shop.api().list(null, rehearsed.orderId(), null, null).items())
                    .isEmpty();
            assertThat(receiver.received)
                    .noneMatch(post -> post.message().toString().contains(stage.id()));
            webhooks.delete(hook);
            node.admin().send("DELETE", path, null).expect(204);
        }
    }
}
