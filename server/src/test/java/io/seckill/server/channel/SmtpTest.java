package io.seckill.server.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.notice.MailSecurity;
import io.seckill.model.notice.MailServer;
import io.seckill.server.fixture.TestNode;
import io.vertx.core.Future;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SmtpTest {
    private static final int MESSAGES = 2;

    @Test
    void eachMessageArrivesInOnePieceWithItsDotsEscaped() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            server.setSoTimeout(30_000);
            Smtp smtp = new Smtp(
                    TestNode.shared().parts().vertx(),
                    new MailServer(
                            "127.0.0.1",
                            server.getLocalPort(),
                            MailSecurity.NONE,
                            null,
                            null,
                            "shop@example.com",
                            null,
                            1),
                    Optional.empty());
            Message.Mail mail = new Message.Mail(
                    "id", "test", "to@example.com", "Shop", "Hello", "one\n.\ntwo", "<p>one</p>", null);
            Future<Attempt> last = smtp.send(mail).compose(_ -> smtp.send(mail));

            try (Socket client = server.accept()) {
                assertThat(firstPieces(client))
                        .allSatisfy(piece -> assertThat(piece)
                                .contains("Subject: Hello", "one\r\n..\r\ntwo", "<p>one</p>")
                                .endsWith("\r\n.\r\n"));
                assertThat(last.await().succeeded()).isTrue();
            } finally {
                smtp.close();
            }
        }
    }

    /** What one read gives after each DATA. On loopback, a small write arrives whole. */
    private static List<String> firstPieces(Socket client) throws IOException {
        client.setSoTimeout(30_000);
        List<String> pieces = new ArrayList<>();
        String command = answer(client, "220 localhost ESMTP");
        while (pieces.size() < MESSAGES) {
            if (command.startsWith("DATA")) {
                pieces.add(answer(client, "354 Go on"));
            }
            client.getOutputStream().write("250 OK\r\n".getBytes(UTF_8));
            command = pieces.size() < MESSAGES ? read(client) : "";
        }
        return pieces;
    }

    private static String answer(Socket client, String reply) throws IOException {
        client.getOutputStream().write((reply + "\r\n").getBytes(UTF_8));
        return read(client);
    }

    private static String read(Socket client) throws IOException {
        byte[] bytes = new byte[65_536];
        return new String(bytes, 0, client.getInputStream().read(bytes), UTF_8);
    }
}
