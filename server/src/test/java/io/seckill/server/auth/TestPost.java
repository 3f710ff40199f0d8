package io.seckill.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.icegreen.greenmail.store.FolderException;
import com.icegreen.greenmail.store.StoredMessage;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetupTest;
import com.standardwebhooks.Webhook;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.account.CodePurpose;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.token.Secrets;
import io.vertx.core.json.JsonObject;
import jakarta.mail.MessagingException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Where a node's codes arrive: an SMTP server, and an SMS gateway that checks signatures. */
final class TestPost implements AutoCloseable {
    static final String SECRET =
            "whsec_" + Base64.getEncoder().encodeToString(Secrets.next().getBytes(UTF_8));

    final Set<String> unreachable = ConcurrentHashMap.newKeySet();
    final Map<String, String> lastSms = new ConcurrentHashMap<>();
    private final GreenMail smtp = new GreenMail(ServerSetupTest.SMTP.dynamicPort());
    private final HttpServer gateway;

    /** A code that has arrived, with where it went and its id. */
    record Code(String address, String id, String digits) {
        JsonObject json() {
            return naming(address).put("codeId", id).put("code", digits);
        }

        Answer signIn(Api from) {
            return from.post("/api/sessions", json());
        }
    }

    TestPost() throws IOException {
        gateway = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        gateway.createContext("/", exchange -> {
            exchange.sendResponseHeaders(take(exchange), -1);
            exchange.close();
        });
        gateway.start();
        smtp.start();
    }

    private int take(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        JsonObject data = new JsonObject(body).getJsonObject("data");
        try {
            new Webhook(SECRET)
                    .verify(body, java.net.http.HttpHeaders.of(exchange.getRequestHeaders(), (_, _) -> true));
        } catch (Exception e) {
            return 401;
        }
        lastSms.put(data.getString("phone"), data.getString("code"));
        return unreachable.contains(data.getString("phone")) ? 500 : 204;
    }

    /** These settings, and those that lead here. */
    Map<String, String> settings(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(more);
        all.put("SECKILL_SMTP_URL", "smtp://127.0.0.1:" + smtp.getSmtp().getPort() + "?tls=off");
        all.put("SECKILL_MAIL_FROM", "shop@example.com");
        all.put(
                "SECKILL_SMS_WEBHOOK_URL",
                "http://127.0.0.1:" + gateway.getAddress().getPort() + "/sms");
        all.put("SECKILL_SMS_WEBHOOK_SECRET", SECRET);
        return all;
    }

    static String newEmail() {
        return "shopper" + Ids.next() + "@example.com";
    }

    static JsonObject naming(String address) {
        return JsonObject.of(address.contains("@") ? "email" : "phone", address);
    }

    static Answer ask(Api from, String address, CodePurpose purpose) {
        return from.post(CodeRoutes.PATH, naming(address).put("purpose", Json.name(purpose)));
    }

    Code code(Api from, String address, CodePurpose purpose) {
        lastSms.remove(address);
        String id = ask(from, address, purpose).expect(202).text("codeId");
        return new Code(
                address,
                id,
                address.contains("@")
                        ? subject(address).replaceAll("\\D", "")
                        : Eventually.get(() -> lastSms.getOrDefault(address, ""), digits -> !digits.isEmpty()));
    }

    /** Of the latest mail to this address. */
    String subject(String email) {
        try {
            List<StoredMessage> inbox = smtp.getManagers()
                    .getImapHostManager()
                    .getInbox(smtp.getUserManager().getUserByEmail(email))
                    .getMessages();
            return inbox.getLast().getMimeMessage().getSubject();
        } catch (FolderException | MessagingException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void close() {
        gateway.stop(0);
        smtp.stop();
    }
}
