package io.seckill.server.notice;

import io.seckill.model.account.Language;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.NoticesApi;
import io.seckill.model.notice.MailSecurity;
import io.seckill.model.notice.MailServer;
import io.seckill.model.notice.Notice;
import io.seckill.model.notice.NoticeKind;
import io.seckill.model.notice.NoticeRules;
import io.seckill.model.notice.SmsNotices;
import io.seckill.model.order.Order;
import io.seckill.server.deploy.Certificates;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.PackageFixtures;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestServices;
import io.seckill.standin.mail.Mail;
import io.seckill.standin.mail.MailStandIn;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;

/** One node for the tests of notices, and what they do to it. */
final class MailShop implements AutoCloseable {
    /** Hands each test the shop, and closes it after the last. */
    static final class Shared extends TypeBasedParameterResolver<MailShop> {
        @Override
        public MailShop resolveParameter(ParameterContext parameter, ExtensionContext test) {
            return PackageFixtures.of(test).get(MailShop.class, MailShop::new).reset();
        }
    }

    private static final AtomicInteger SHOPPERS = new AtomicInteger();

    final TestNode node;
    final Certificates certificates;
    final MailStandIn server;

    private final List<Mail> mails = new CopyOnWriteArrayList<>();

    private MailShop() throws IOException, InterruptedException {
        certificates = Certificates.generate(TestServices.ownFolder("mail"));
        node = TestNode.start(Map.of(
                "SECKILL_WEBHOOK_ALLOW",
                "127.0.0.1",
                "SECKILL_SMTP_CA",
                certificates.authority().toString()));
        server = new MailStandIn(node.parts().vertx()).onMail(mails::add);
    }

    /** With a mail server that takes everything, and with nothing waiting. */
    private MailShop reset() {
        server.script(_ -> MailStandIn.Fate.TAKE).delay(Duration.ZERO);
        node.database().update("DELETE FROM notices");
        use(plain(server.port()));
        rules(SmsNotices.NONE);
        return this;
    }

    @Override
    public void close() {
        node.close();
    }

    MailServer plain(int port) {
        return new MailServer("127.0.0.1", port, MailSecurity.NONE, null, null, "shop@example.com", null, 10);
    }

    void use(MailServer mail) {
        api().setMail(mail);
    }

    void rules(SmsNotices sms, String... staff) {
        api().setRules(new NoticeRules(Language.EN, sms, List.of(staff)));
    }

    NoticesApi api() {
        return AdminClient.withToken(node.url(), node.admin().token()).notices();
    }

    /** With a proven email address. */
    Api shopper(Language language) {
        Api shopper = node.shopper();
        node.database()
                .update(
                        "INSERT INTO shoppers (id, email, language) VALUES (?, ?, ?)",
                        shopper.shopperId(),
                        address(shopper),
                        language);
        return shopper;
    }

    /** With a number alone. */
    Api caller(boolean proven) {
        Api shopper = node.shopper();
        String phone = "+86138001%05d".formatted(SHOPPERS.incrementAndGet());
        node.database()
                .update(
                        "INSERT INTO shoppers (id, phone, phone_proven) VALUES (?, ?, ?)",
                        shopper.shopperId(),
                        phone,
                        proven);
        return shopper;
    }

    static String address(Api shopper) {
        return "s" + shopper.shopperId() + "@example.com";
    }

    List<Mail> mailsTo(String address) {
        return mails.stream().filter(mail -> mail.to().equals(address)).toList();
    }

    List<String> kindsTo(Api shopper) {
        return mailsTo(address(shopper)).stream().map(MailShop::kind).toList();
    }

    static String kind(Mail mail) {
        return mail.header("X-Seckill-Notice");
    }

    Mail await(Api shopper, String kind) {
        return Eventually.get(
                        () -> mailsTo(address(shopper)).stream()
                                .filter(mail -> kind(mail).equals(kind))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    Notice await(Order order, NoticeKind kind, Predicate<Notice> wanted) {
        return Eventually.get(
                        () -> api().list(null, order.orderId(), null, null).items().stream()
                                .filter(notice -> notice.kind() == kind)
                                .findFirst(),
                        found -> found.filter(wanted).isPresent())
                .orElseThrow();
    }
}
