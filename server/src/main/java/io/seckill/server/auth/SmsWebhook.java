package io.seckill.server.auth;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.account.CodePurpose;
import io.seckill.server.partner.Signatures;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.SettingsException;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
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
    private final HttpClient http;

    private SmsWebhook(Vertx vertx, Settings settings, Clock clock, URI url) {
        this.url = url;
        String secret = settings.required(SECRET);
        if (!secret.matches("whsec_([A-Za-z0-9+/]{4}){8,21}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?")) {
            throw new SettingsException(SECRET, "expected whsec_ followed by 24 to 64 random bytes in base64");
        }
        signatures = new Signatures(secret);
        this.clock = clock;
        http = vertx.createHttpClient(
                new HttpClientOptions().setKeepAliveTimeout(3),
                new PoolOptions().setHttp1MaxSize(32).setMaxWaitQueueSize(1000));
    }

    static Optional<SmsWebhook> from(Vertx vertx, Settings settings, Clock clock) {
        return WebSettings.url(settings, URL).map(url -> new SmsWebhook(vertx, settings, clock, url));
    }

    Future<Void> send(Message message) {
        String body = Json.text(new Event("verification_code", clock.instant(), message));
        RequestOptions options = new RequestOptions()
                .setMethod(HttpMethod.POST)
                .setAbsoluteURI(url.toString())
                .setTimeout(DEADLINE.toMillis());
        signatures.headers("msg_" + Long.toHexString(Ids.next()), body).forEach(options::putHeader);
        return http.request(options)
                .compose(request -> request.send(body))
                .onFailure(failure -> LOG.warn(
                        "The SMS webhook was not reached: {}",
                        failure.getClass().getSimpleName()))
                .transform(answer -> answer.succeeded() && accepted(answer.result())
                        ? Future.succeededFuture()
                        : Future.failedFuture(NOT_SENT));
    }

    private static boolean accepted(HttpClientResponse answer) {
        // The body is not waited for, and one that never ends keeps no connection.
        answer.end()
                .timeout(DEADLINE.toMillis(), TimeUnit.MILLISECONDS)
                .onFailure(_ -> answer.request().connection().close());
        if (answer.statusCode() / 100 != 2) {
            LOG.warn("The SMS webhook answered {}", answer.statusCode());
        }
        return answer.statusCode() / 100 == 2;
    }
}
