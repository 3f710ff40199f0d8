package io.seckill.server.notice;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.notice.Channel;
import io.seckill.model.notice.MailSecurity;
import io.seckill.model.notice.MailServer;
import io.seckill.model.notice.TestMessage;
import io.seckill.model.notice.TestResult;
import io.seckill.server.deploy.Certificates;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetServer;
import io.vertx.core.net.NetServerOptions;
import io.vertx.core.net.PemKeyCertOptions;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A mail server that speaks TLS from the first byte, as on port 465. */
@ExtendWith(MailShop.Shared.class)
class SmtpsTest {
    private static final String TO = "smtps@example.com";

    private static NetServer tlsBefore(MailShop shop, Certificates certificates) {
        Vertx vertx = shop.node.parts().vertx();
        NetClient client = vertx.createNetClient();
        return vertx.createNetServer(new NetServerOptions()
                        .setSsl(true)
                        .setKeyCertOptions(new PemKeyCertOptions()
                                .setCertPath(certificates.certificate().toString())
                                .setKeyPath(certificates.key().toString())))
                .exceptionHandler(_ -> {})
                .connectHandler(
                        front -> client.connect(shop.server.port(), "127.0.0.1").onSuccess(back -> {
                            front.pipeTo(back);
                            back.pipeTo(front);
                        }))
                .listen(0, "127.0.0.1")
                .await();
    }

    private static TestResult send(MailShop shop, String host, int port) {
        shop.use(new MailServer(host, port, MailSecurity.TLS, null, null, "shop@example.com", null, 2));
        return shop.api().test(new TestMessage(Channel.MAIL, TO));
    }

    @Test
    void mailGoesOnlyToATrustedCertificateForTheServersName(MailShop shop, @TempDir Path folder) throws Exception {
        NetServer trusted = tlsBefore(shop, shop.certificates);
        NetServer stranger = tlsBefore(shop, Certificates.generate(folder));
        try {
            assertThat(send(shop, "127.0.0.1", shop.server.port()).sent())
                    .as("no TLS")
                    .isFalse();
            assertThat(send(shop, "127.0.0.1", stranger.actualPort()).sent())
                    .as("another authority")
                    .isFalse();
            assertThat(send(shop, "localhost", trusted.actualPort()).sent())
                    .as("another name")
                    .isFalse();
            assertThat(shop.mailsTo(TO)).isEmpty();

            assertThat(send(shop, "127.0.0.1", trusted.actualPort())).isEqualTo(new TestResult(true, null));
            assertThat(shop.mailsTo(TO)).hasSize(1);
        } finally {
            trusted.close().await();
            stranger.close().await();
        }
    }
}
