package io.seckill.server.auth;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.account.CodePurpose;
import io.seckill.server.partner.Signatures;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.SettingsException;
import io.seckill.server.platform.Workers;
import io.vertx.core.Future;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands a code to the merchant's own SMS service, signed as Standard Webhooks says. */
final class SmsWebhook {
    static final String URL = "SECKILL_SMS_WEBHOOK_URL";

    private static final String SECRET = "SECKILL_SMS_WEBHOOK_SECRET";
    private static final Logger LOG = LoggerFactory.getLogger(SmsWebhook.class);
    private static final Duration DEADLINE = Duration.ofSeconds(5);
    private static final Refusal NOT_SENT = new Refusal(ErrorCode.UNAVAILABLE, "The code could not be sent; try again");

    record Message(String phone, String code, CodePurpose purpose, int expiresIn) {}

    record Event(String type, Instant timestamp, Message data) {}

    private final URI url;
    private final Signatures signatures;
    private final Clock clock;
    private final Workers senders;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(DEADLINE)
            .build();

    private SmsWebhook(Platform platform, URI url) {
        this.url = url;
        String secret = platform.settings().required(SECRET);
        if (!secret.matches("whsec_([A-Za-z0-9+/]{4}){8,21}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?")) {
            throw new SettingsException(SECRET, "expected whsec_ followed by 24 to 64 random bytes in base64");
        }
        signatures = new Signatures(secret);
        clock = platform.clock();
        senders = platform.own(new Workers("sms", 32, 1000));
    }

    static Optional<SmsWebhook> from(Platform platform) {
        return WebSettings.url(platform.settings(), URL).map(url -> new SmsWebhook(platform, url));
    }

    Future<Void> send(Message message) {
        return senders.submit(() -> post(message))
                .compose(sent -> sent ? Future.succeededFuture() : Future.failedFuture(NOT_SENT));
    }

    private boolean post(Message message) {
        String body = Json.text(new Event("verification_code", clock.instant(), message));
        HttpRequest.Builder request =
                HttpRequest.newBuilder(url).timeout(DEADLINE).POST(HttpRequest.BodyPublishers.ofString(body));
        signatures.headers("msg_" + Long.toHexString(Ids.next()), body).forEach(request::header);
        try {
            // As a stream that is closed unread, so that a body which never ends holds no thread.
            HttpResponse<InputStream> response = http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
            response.body().close();
            if (response.statusCode() / 100 == 2) {
                return true;
            }
            LOG.warn("The SMS webhook answered {}", response.statusCode());
        } catch (IOException e) {
            LOG.warn("The SMS webhook was not reached: {}", e.getClass().getSimpleName());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return false;
    }
}
