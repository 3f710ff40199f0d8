package io.seckill.server.defence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.web.RawConnection;
import io.vertx.core.json.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LogTest {
    private static final String PHONE = "13800138777";
    private static final String PASSWORD = "correct-horse-battery";
    private static final String ADMIN_PASSWORD = "staple-of-the-owner";

    private final PrintStream realError = System.err;
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private final List<String> secrets = new ArrayList<>(List.of(PHONE, PASSWORD, ADMIN_PASSWORD));

    @BeforeEach
    void capture() {
        System.setErr(new PrintStream(log, true, UTF_8));
    }

    @AfterEach
    void restore() {
        System.setErr(realError);
    }

    @Test
    void noSecretIsLoggedInSuccessRefusalOrFault() throws IOException {
        try (TestNode node = TestNode.start(Map.of(
                "SECKILL_SIGNUP", "open", "SECKILL_ADMIN_PASSWORD", ADMIN_PASSWORD, "SECKILL_TRUSTED_PROXIES", ""))) {
            secrets.add(node.environment().get("SECKILL_SECRET"));
            signIn(node, "/api/admin/sessions", JsonObject.of("username", "admin", "password", ADMIN_PASSWORD));
            JsonObject details = JsonObject.of("phone", PHONE, "password", PASSWORD);
            node.anonymous().post("/api/shoppers", details).expect(201);
            node.anonymous().post("/api/shoppers", details).expect(409);
            node.anonymous().post("/api/sessions", details.encode() + "}").expect(400);
            node.anonymous()
                    .post("/api/sessions", details.copy().put("password", PASSWORD + "x"))
                    .expect(401);
            Api shopper = signIn(node, "/api/sessions", details);
            TestSale sale = node.sale(5);
            String path = shopper.post("/api/sales/" + sale.id() + "/path", "{}")
                    .expect(200)
                    .text("path");
            secrets.add(path);
            String buy = "/api/sales/" + sale.id() + "/buy/" + path;
            Eventually.holds(() -> assertThat(shopper.post(buy).status()).isLessThan(300));

            sendBrokenHttp(node, buy, shopper.token());
            causeFaults(node, shopper, details);
        }

        String text = log.toString(UTF_8);
        assertThat(text).contains("POST /api/shoppers failed").doesNotContain(secrets);
        assertThat(text).containsOnlyOnce("SECKILL_TRUSTED_PROXIES");
    }

    private Api signIn(TestNode node, String path, JsonObject details) {
        Answer session = node.anonymous().post(path, details).expect(200);
        secrets.add(session.text("refreshToken"));
        String token = session.text("accessToken");
        secrets.add(token.substring(token.lastIndexOf('.')));
        return new Api(node, token);
    }

    private static void sendBrokenHttp(TestNode node, String buy, String token) throws IOException {
        String bearer = "Authorization: Bearer " + token;
        for (String request : List.of(
                RawConnection.head("POST " + buy + " extra", bearer),
                RawConnection.head("POST " + buy, "Content-Length: " + token),
                RawConnection.head("POST " + buy, bearer + "\u0001"),
                RawConnection.head("POST " + buy + "?quantity=%zz", bearer),
                RawConnection.head("POST " + buy + "x", bearer, "Transfer-Encoding: chunked") + PASSWORD + "\r\n",
                RawConnection.head("POST /api/sessions", "Transfer-Encoding: chunked") + PASSWORD + "\r\n")) {
            try (RawConnection connection = new RawConnection(node)) {
                assertThat(connection.write(request).read().status()).isBetween(400, 499);
            }
        }
    }

    /** MySQL quotes the value that it refuses, and a driver may quote the statement. */
    private static void causeFaults(TestNode node, Api shopper, JsonObject details) throws IOException {
        node.database().update("DELETE FROM shoppers");
        node.database().update("ALTER TABLE shoppers MODIFY phone DATE NULL");
        node.database().update("ALTER TABLE orders RENAME COLUMN created_at TO made_at");
        try (RawConnection connection = new RawConnection(node)) {
            String body = details.encode();
            connection
                    .write(RawConnection.head("POST /api/shoppers", "Content-Length: " + body.length()) + body)
                    .read()
                    .expect(500);
            connection
                    .call("GET /api/orders", "Authorization: Bearer " + shopper.token())
                    .expect(500);
        }
    }
}
