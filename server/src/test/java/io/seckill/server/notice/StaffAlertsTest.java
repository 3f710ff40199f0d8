package io.seckill.server.notice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.seckill.model.client.AdminClient;
import io.seckill.model.client.WebhooksApi;
import io.seckill.model.live.Trouble;
import io.seckill.model.notice.Channel;
import io.seckill.model.notice.SmsNotices;
import io.seckill.model.notice.TestMessage;
import io.seckill.model.webhook.NewWebhook;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.webhook.Receiver;
import io.seckill.standin.mail.Mail;
import io.seckill.standin.mail.MailStandIn;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Each trouble, from its real cause to the message. */
@ExtendWith(MailShop.Shared.class)
class StaffAlertsTest {

    private static String subject(Trouble.Kind kind, TestSale sale) {
        return "Trouble: " + kind.sentence() + " (" + sale.id() + ")";
    }

    @Test
    void booksThatDoNotBalanceAndASaleThatCannotStartAreTold(MailShop shop) {
        TestNode node = shop.node;
        shop.rules(SmsNotices.NONE, "books@example.com");
        // This shop has no way to pay.
        TestSale unready = node.sale(
                node.terms(5).put("startsAt", Instant.now().plusSeconds(900).toString()));
        // Damaged before it opens, since a sale that nobody watches is audited once a minute.
        TestSale damaged = node.sale(node.terms(5).put("draft", true));
        node.database()
                .update(
                        "INSERT INTO orders (sale_id, serial, shopper_id, quantity, status, live, created_at) VALUES (?, 1, 1, 1, 'refunded', TRUE, 1)",
                        damaged.number());
        node.admin().post(damaged.adminPath("/schedule")).expect(200);
        try {
            Eventually.holds(() -> assertThat(shop.mailsTo("books@example.com"))
                    .extracting(Mail::subject)
                    .containsOnlyOnce(
                            subject(Trouble.Kind.BOOKS_UNBALANCED, damaged),
                            subject(Trouble.Kind.PREFLIGHT_FAILING, unready)));
        } finally {
            node.database().update("DELETE FROM orders WHERE sale_id = ?", damaged.number());
            node.admin().post(damaged.adminPath("/end")).expect(200);
            node.admin().post(unready.adminPath("/end")).expect(200);
        }
    }

    /** A channel is failing only after a minute. */
    @Slow
    @Test
    void aMailServerThatTakesNothingIsToldByWebhook(MailShop shop) {
        WebhooksApi webhooks = AdminClient.withToken(
                        shop.node.url(), shop.node.admin().token())
                .webhooks();
        try (Receiver receiver = new Receiver()) {
            String hook = webhooks.create(new NewWebhook(receiver.url(), List.of(WebhookEvent.TROUBLE_BEGAN), true))
                    .id();
            TestMessage message = new TestMessage(Channel.MAIL, "owner@example.com");
            shop.server.script(_ -> MailStandIn.Fate.DEFER);
            try {
                for (int failure = 0; failure < 3; failure++) {
                    assertThat(shop.api().test(message).sent()).isFalse();
                }

                await().atMost(Duration.ofMinutes(3))
                        .untilAsserted(() -> assertThat(receiver.received)
                                .extracting(
                                        post -> post.message().data().trouble().kind())
                                .containsOnlyOnce(Trouble.Kind.MAIL_FAILING));
            } finally {
                webhooks.delete(hook);
                shop.server.script(_ -> MailStandIn.Fate.TAKE);
            }
            assertThat(shop.api().test(message).sent()).isTrue();
            Eventually.holds(() -> assertThat(shop.node.parts().troubles().current())
                    .extracting(Trouble::kind)
                    .doesNotContain(Trouble.Kind.MAIL_FAILING));
        }
    }
}
