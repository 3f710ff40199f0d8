package io.seckill.server.notice;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.client.AdminClient;
import io.seckill.model.client.WebhooksApi;
import io.seckill.model.live.Trouble;
import io.seckill.model.notice.SmsNotices;
import io.seckill.model.webhook.NewWebhook;
import io.seckill.model.webhook.WebhookEvent;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.payment.Till;
import io.seckill.server.webhook.Receiver;
import io.vertx.redis.client.Command;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(MailShop.Shared.class)
class AlertsTest {
    private static final Trouble REDIS_DOWN = new Trouble(Trouble.Kind.SERVICE_DOWN, "redis");
    private static final Trouble MYSQL_DOWN = new Trouble(Trouble.Kind.SERVICE_DOWN, "mysql");

    private MailShop shop;
    private TestNode node;

    @BeforeEach
    void open(MailShop shared) {
        shop = shared;
        node = shop.node;
    }

    @Test
    void moneyThatIsOwedIsToldByMailAndWebhook() {
        try (Receiver receiver = new Receiver()) {
            WebhooksApi webhooks =
                    AdminClient.withToken(node.url(), node.admin().token()).webhooks();
            String hook = webhooks.create(new NewWebhook(receiver.url(), List.of(WebhookEvent.TROUBLE_BEGAN), true))
                    .id();
            shop.rules(SmsNotices.NONE, "Till@example.com");

            new Till(node).pay(node.sale(1).hold(node.shopper(), 1), 1);

            Eventually.holds(() -> {
                assertThat(shop.mailsTo("till@example.com"))
                        .extracting(mail -> mail.subject())
                        .containsOnlyOnce("Trouble: Money is owed back to shoppers");
                assertThat(receiver.received)
                        .extracting(post -> post.message().data().trouble().kind())
                        .containsOnlyOnce(Trouble.Kind.MONEY_OWED);
            });
            webhooks.delete(hook);
        }
    }

    @Test
    void nodesTellOfATroubleOnceAndOfItsEndWhenNoneSeesIt() {
        Supplier<List<String>> staff = () -> List.of("owner@example.com");
        Alerts one = new Alerts(node.database(), staff);
        Alerts other = new Alerts(node.database(), staff);
        // Ahead of the node's own looks, which then leave this trouble alone.
        long start = System.currentTimeMillis() + Duration.ofDays(1).toMillis();
        Map<Integer, List<String>> told = new HashMap<>();

        for (int second = 0; second <= 40; second += 5) {
            one.look(second <= 10 ? Set.of(REDIS_DOWN) : Set.of(), start + second * 1000L);
            other.look(second <= 25 ? Set.of(REDIS_DOWN) : Set.of(), start + second * 1000L + 1);
            told.put(
                    second,
                    node.database()
                            .list(
                                    "SELECT kind FROM notices WHERE detail LIKE '%service_down redis' ORDER BY id",
                                    row -> row.getString(1)));
        }

        assertThat(Stream.of(0, 5, 25, 40).map(told::get))
                .containsExactly(List.of(), List.of("trouble"), List.of("trouble"), List.of("trouble", "trouble_over"));
    }

    @Test
    void oneNodeSpeaksOfMysqlAndItsSuccessorKnowsWhatItSaid() {
        List<String> said = new ArrayList<>();
        Function<String, LedgerAlert> speaker =
                name -> new LedgerAlert(node.parts().vertx(), node.redis(), (kind, alert) -> {
                    said.add(name + " " + kind + " " + alert.detail());
                    return List.of();
                });
        LedgerAlert first = speaker.apply("first");
        LedgerAlert second = speaker.apply("second");
        Runnable leaseEnds = () -> node.redis()
                .call(Command.DEL, node.redis().key("{alerts}:speaker"))
                .await();
        leaseEnds.run();

        for (long millis = 1000; millis <= 13_000; millis += 3000) {
            first.look(Optional.of(MYSQL_DOWN), millis);
            second.look(Optional.of(MYSQL_DOWN), millis);
        }
        leaseEnds.run();
        for (long millis = 16_000; millis <= 40_000; millis += 3000) {
            second.look(millis < 28_000 ? Optional.of(MYSQL_DOWN) : Optional.empty(), millis);
        }

        assertThat(said)
                .containsExactly(
                        "first TROUBLE 1000 service_down mysql", "second TROUBLE_OVER 1000 service_down mysql");
    }
}
