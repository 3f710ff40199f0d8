package io.seckill.server.payment.wechat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.Wire;
import io.vertx.core.http.HttpMethod;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;

/** Signed calls to WeChat Pay. */
final class WeChatApi {
    /** A success whose signature holds, or an error. */
    record Answer(int status, JsonNode fields) {
        boolean succeeded() {
            return status / 100 == 2;
        }

        boolean failedWith(String code) {
            return !succeeded() && fields.path("code").asText().equals(code);
        }

        String reason() {
            return "WeChat Pay: " + fields.path("code").asText(Integer.toString(status)) + " "
                    + fields.path("message").asText();
        }

        Outcome<JsonNode> result() {
            return succeeded() ? new Outcome.Done<>(fields) : new Outcome.Refused<>(reason());
        }

        static Answer of(Wire.Answer http) {
            return new Answer(http.status(), Wire.json(http.body().toString()));
        }
    }

    private final Wire wire;
    private final String baseUrl;
    private final WeChatMerchant merchant;
    private final InstantSource clock;
    private final WeChatSignatures signatures;

    WeChatApi(Wire wire, String baseUrl, WeChatMerchant merchant, InstantSource clock) {
        this.wire = wire;
        this.baseUrl = baseUrl;
        this.merchant = merchant;
        this.clock = clock;
        signatures = new WeChatSignatures(
                merchant,
                () -> unverified("/v3/certificates")
                        .then(http -> Answer.of(http).result()),
                clock);
    }

    WeChatSignatures signatures() {
        return signatures;
    }

    Outcome<Answer> get(String path) {
        return unverified(path).then(this::verified);
    }

    Outcome<Answer> post(String path, JsonNode body) {
        return send(HttpMethod.POST, path, body.toString()).then(this::verified);
    }

    /** For an answer that is proved in another way. */
    Outcome<Wire.Answer> unverified(String path) {
        return send(HttpMethod.GET, path, "");
    }

    private Outcome<Wire.Answer> send(HttpMethod method, String path, String body) {
        Map<String, String> headers = new HashMap<>(Map.of(
                "Accept",
                "application/json",
                "Content-Type",
                "application/json",
                "Authorization",
                merchant.authorization(method, path, body, clock.instant())));
        merchant.publicKeys().keySet().forEach(id -> headers.put("Wechatpay-Serial", id));
        return wire.send(method, baseUrl + path, headers, body);
    }

    /** Not every error is signed. A success that cannot be verified may still have taken effect. */
    private Outcome<Answer> verified(Wire.Answer http) {
        Answer answer = Answer.of(http);
        if (http.status() == 202) {
            return new Outcome.Unknown<>("WeChat Pay has not dealt with the call yet");
        }
        return !answer.succeeded()
                ? new Outcome.Done<>(answer)
                : signatures
                        .verify(http.headers(), http.body().toString())
                        .<Outcome<Answer>>map(_ -> new Outcome.Done<>(answer))
                        .orElse(Outcome.Unknown::new);
    }
}
