package io.seckill.server.notice;

import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.account.Language;
import io.seckill.model.notice.Channel;
import io.seckill.model.notice.MailSecurity;
import io.seckill.model.notice.MailServer;
import io.seckill.model.notice.Notice;
import io.seckill.model.notice.NoticeKind;
import io.seckill.model.notice.NoticeState;
import io.seckill.model.notice.TestMessage;
import io.seckill.model.notice.TestResult;
import io.seckill.model.order.Order;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.Till;
import io.seckill.standin.mail.MailStandIn;
import io.seckill.standin.mail.MailStandIn.Fate;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetServer;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.ServerSSLOptions;
import jakarta.mail.Multipart;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(MailShop.Shared.class)
class MailServerTest {
    private MailShop shop;
    private TestNode node;
    private GreenMail greenMail;

    @BeforeEach
    void open(MailShop shared) {
        shop = shared;
        node = shop.node;
    }

    @AfterEach
    void close() {
        if (greenMail != null) {
            greenMail.stop();
        }
    }

    private int startGreenMail() {
        greenMail = new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort());
        greenMail.start();
        greenMail.setUser("shop@example.com", "shop", "p@ss word");
        return greenMail.getSmtp().getPort();
    }

    private TestResult test(String host, int port, MailSecurity security, String password) {
        shop.use(new MailServer(host, port, security, "shop", password, "shop@example.com", null, 2));
        return shop.api().test(new TestMessage(Channel.MAIL, "owner@example.com"));
    }

    /** GreenMail's own certificate is not trusted, so this offers STARTTLS with one that is, and passes on the rest. */
    private NetServer startTlsBefore(int port) {
        Vertx vertx = node.parts().vertx();
        NetClient client = vertx.createNetClient();
        ServerSSLOptions tls = new ServerSSLOptions()
                .setKeyCertOptions(new PemKeyCertOptions()
                        .setCertPath(shop.certificates.certificate().toString())
                        .setKeyPath(shop.certificates.key().toString()));
        return vertx.createNetServer()
                .connectHandler(front -> client.connect(port, "127.0.0.1")
                        .onSuccess(back -> back.handler(greeting -> {
                            back.handler(front::write);
                            front.exceptionHandler(_ -> {})
                                    .closeHandler(_ -> back.close())
                                    .handler(command -> {
                                        if (front.isSsl()) {
                                            back.write(command);
                                        } else if (command.toString().startsWith("STARTTLS")) {
                                            front.upgradeToSsl(tls, Buffer.buffer("220 Go on\r\n"));
                                        } else {
                                            front.write("250-localhost\r\n250 STARTTLS\r\n");
                                        }
                                    });
                            front.write(greeting);
                        })))
                .listen(0, "127.0.0.1")
                .await();
    }

    @Test
    void mailGoesOnlyOverVerifiedTlsUnlessThatIsSwitchedOff() {
        int plain = startGreenMail();
        NetServer secure = startTlsBefore(plain);

        assertThat(test("127.0.0.1", shop.server.port(), MailSecurity.STARTTLS, "p@ss word")
                        .error())
                .contains("STARTTLS required");
        assertThat(test("127.0.0.1", plain, MailSecurity.STARTTLS, "p@ss word").error())
                .contains("certification path");
        assertThat(test("localhost", secure.actualPort(), MailSecurity.STARTTLS, "p@ss word")
                        .error())
                .contains("localhost");
        assertThat(test("127.0.0.1", secure.actualPort(), MailSecurity.STARTTLS, "wrong")
                        .error())
                .contains("535");
        assertThat(greenMail.getReceivedMessages()).isEmpty();
        assertThat(test("127.0.0.1", secure.actualPort(), MailSecurity.STARTTLS, "p@ss word"))
                .isEqualTo(new TestResult(true, null));
        assertThat(test("127.0.0.1", secure.actualPort(), MailSecurity.STARTTLS, null)
                        .sent())
                .isTrue();

        node.admin()
                .send(
                        "PUT",
                        "/api/admin/notice-settings/mail",
                        new MailServer(
                                "127.0.0.1", plain, MailSecurity.NONE, "shop", null, "shop@example.com", null, 2))
                .expectBadField("password");
        assertThat(node.admin().get("/api/admin/notice-settings").expect(200).text())
                .doesNotContain("p@ss");
        assertThat(node.database().list("SELECT content FROM settings", row -> row.getString(1)))
                .noneMatch(text -> text.contains("p@ss"));
        secure.close().await();
    }

    @Test
    void namesStayTextInHeadersAndBodies() throws Exception {
        shop.use(shop.plain(startGreenMail()));
        String shopName = "茶, \"Tea\" <b@example.com> (1)";
        String name = "=?UTF-8?B?eA==?= <script>& 🍵";
        node.admin()
                .send("PATCH", "/api/admin/shop", new JsonObject().put("name", shopName))
                .expect(200);
        JsonObject terms = node.terms(1);
        node.database()
                .update(
                        "UPDATE products SET name = ? WHERE id = ?",
                        name + "\r\nBcc: x@example.com",
                        Ids.PRODUCT.parse(terms.getString("productId")));
        node.sale(terms).hold(shop.shopper(Language.EN), 1);

        MimeMessage mail = Eventually.get(greenMail::getReceivedMessages, all -> all.length > 0)[0];
        node.admin()
                .send("PATCH", "/api/admin/shop", new JsonObject().put("name", "Seckill"))
                .expect(200);

        assertThat(mail.getSubject()).isEqualTo("Reserved for you: " + name + " Bcc: x@example.com");
        assertThat(mail.getAllRecipients()).hasSize(1);
        assertThat(mail.getFrom())
                .singleElement()
                .isInstanceOfSatisfying(
                        InternetAddress.class,
                        from -> assertThat(List.of(from.getPersonal(), from.getAddress()))
                                .containsExactly(shopName, "shop@example.com"));
        Multipart parts = (Multipart) mail.getContent();
        assertThat((String) parts.getBodyPart(0).getContent()).contains(name, shopName);
        assertThat((String) parts.getBodyPart(1).getContent())
                .contains("&lt;script&gt;&amp; 🍵")
                .doesNotContain("<script>", "<b@");
    }

    @Test
    void eachWayOfFailingHasItsOutcome() {
        TestSale sale = node.sale(10);
        Map<String, Fate> fates = new ConcurrentHashMap<>();
        Map<Fate, Order> orders = new EnumMap<>(Fate.class);
        shop.server.delay(Duration.ofMillis(300)).script(to -> fates.getOrDefault(to, Fate.TAKE));
        int repeats = shop.server.repeats();
        for (Fate fate : Fate.values()) {
            Api shopper = shop.shopper(Language.EN);
            fates.put(MailShop.address(shopper), fate);
            orders.put(fate, sale.hold(shopper, 1));
        }
        Function<Fate, Notice> tried =
                fate -> shop.await(orders.get(fate), NoticeKind.HELD, notice -> notice.attempts() > 0);

        assertThat(Stream.of(Fate.values()).map(tried).map(Notice::state))
                .containsExactly(
                        NoticeState.DELIVERED,
                        NoticeState.PENDING,
                        NoticeState.FAILED,
                        NoticeState.PENDING,
                        NoticeState.PENDING);
        assertThat(shop.api().list(NoticeState.FAILED, null, null, null).items())
                .singleElement()
                .satisfies(dead -> assertThat(dead.lastError()).contains("550 5.1.1 No such user"));

        new Till(node).pay(orders.get(Fate.DEFER));
        fates.clear();
        shop.api().resendFailed();

        orders.forEach((fate, order) -> shop.await(
                order,
                NoticeKind.HELD,
                notice -> notice.state() == (fate == Fate.DEFER ? NoticeState.DROPPED : NoticeState.DELIVERED)));
        assertThat(shop.server.repeats())
                .as("a mail that was taken unsaid comes again under its id")
                .isGreaterThan(repeats);
    }

    @Test
    void anotherNodeTakesOverANoticeThatWasUnderWay() {
        Vertx vertx = node.parts().vertx();
        try (MailStandIn stuck = new MailStandIn(vertx).delay(Duration.ofMinutes(1));
                MailStandIn next = new MailStandIn(vertx)) {
            shop.use(shop.plain(stuck.port()));
            Order order = node.sale(1).hold(shop.shopper(Language.EN), 1);
            Eventually.holds(() -> assertThat(stuck.taken()).isOne());
            shop.api().remove(Channel.MAIL);

            try (TestNode other = node.sibling(
                    Map.of("SECKILL_SMTP_URL", next.url(), "SECKILL_MAIL_FROM", "Shop <shop@example.com>"))) {
                other.admin()
                        .send("DELETE", "/api/admin/notice-settings/mail", null)
                        .expect(ErrorCode.WRONG_STATE);
                // As when the lease of a node that has died runs out.
                Eventually.holds(() -> {
                    node.database()
                            .update(
                                    "UPDATE notices SET due_at = 0 WHERE attempts = 0 AND kind = 'held' AND ? = 0",
                                    next.taken());
                    assertThat(next.taken()).isPositive();
                });
                shop.await(order, NoticeKind.HELD, notice -> notice.state() == NoticeState.DELIVERED);
            }
        }
    }
}
