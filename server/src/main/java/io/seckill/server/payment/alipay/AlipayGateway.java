package io.seckill.server.payment.alipay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.model.Json;
import io.seckill.server.payment.provider.Mainland;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.Rsa;
import io.seckill.server.payment.provider.Wire;
import io.vertx.core.http.HttpMethod;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.InstantSource;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Signs requests to Alipay, and checks the signatures of its answers. */
record AlipayGateway(Wire wire, String url, AlipayCredentials keys, InstantSource clock) {
    static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT).withZone(Mainland.ZONE);

    private static final String CONTENT = "biz_content";

    /** @param verified whether Alipay's signature holds. It signs no refusal of an unknown application */
    record Answer(JsonNode fields, boolean verified) {
        boolean succeeded() {
            return text("code").equals("10000");
        }

        boolean failedWith(String subCode) {
            return text("sub_code").equalsIgnoreCase(subCode);
        }

        String text(String name) {
            return fields.path(name).asText("");
        }

        /** Alipay's message for a bad signature goes on to quote the whole request. */
        String reason() {
            return "Alipay: " + text("sub_code") + " " + text("sub_msg").replaceFirst("(?s)(.{120}).+", "$1...");
        }

        <T> Outcome<T> refusal() {
            return new Outcome.Refused<>(reason());
        }
    }

    /** A link that the shopper's browser opens. */
    String link(String method, Map<String, String> content, Map<String, String> addresses) {
        return url + "?" + encoded(signed(method, content, addresses));
    }

    /** Gives only an answer that Alipay has signed. */
    Outcome<Answer> call(String method, Map<String, String> content) {
        return send(method, content).then(answer -> {
            if (answer.verified) {
                return new Outcome.Done<>(answer);
            }
            return answer.succeeded() || answer.text("code").equals("40004")
                    ? new Outcome.Unknown<>(
                            "Alipay's answer does not match the key or certificate that was entered for Alipay")
                    : answer.refusal();
        });
    }

    /** The common fields go in the query: without its charset there, Alipay answers in GBK. */
    Outcome<Answer> send(String method, Map<String, String> content) {
        Map<String, String> query = signed(method, content, Map.of());
        String body = encoded(Map.of(CONTENT, requireNonNull(query.remove(CONTENT))));
        return wire.send(
                        HttpMethod.POST,
                        url + "?" + encoded(query),
                        Map.of("Content-Type", "application/x-www-form-urlencoded;charset=utf-8"),
                        body)
                .then(this::read)
                .then(answer -> {
                    if (answer.text("sub_code").endsWith("call-limited")) {
                        return new Outcome.SlowDown<>(Duration.ofSeconds(1));
                    }
                    boolean alipaysFault = answer.text("code").equals("20000")
                            || answer.text("sub_code").endsWith("SYSTEM_ERROR");
                    return alipaysFault ? new Outcome.Unknown<>(answer.reason()) : new Outcome.Done<>(answer);
                });
    }

    /** Alipay names a bill by a plain HTTP address, which anyone on the way could answer. */
    Outcome<Wire.Answer> download(String address) {
        return wire.send(
                HttpMethod.GET,
                url.startsWith("https:") ? address.replaceFirst("^http:", "https:") : address,
                Map.of(),
                "");
    }

    /** The signature covers the result's text exactly as it was sent. */
    private Outcome<Answer> read(Wire.Answer http) {
        String text = http.body().toString();
        try (JsonParser parser = Json.MAPPER.createParser(text)) {
            parser.nextToken();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                boolean isResult = parser.currentName().endsWith("_response");
                parser.nextToken();
                int from = (int) parser.currentTokenLocation().getCharOffset();
                parser.skipChildren();
                if (isResult) {
                    String result =
                            text.substring(from, (int) parser.currentLocation().getCharOffset());
                    return new Outcome.Done<>(new Answer(
                            Wire.json(result),
                            Rsa.verifies(
                                    keys.alipays(),
                                    result,
                                    Wire.json(text).path("sign").asText())));
                }
            }
        } catch (IOException expected) {
            // Reported below, like an answer with no result.
        }
        return new Outcome.Unknown<>("Alipay's answer, with status " + http.status() + ", cannot be read");
    }

    private Map<String, String> signed(String method, Map<String, String> content, Map<String, String> addresses) {
        Map<String, String> fields = new HashMap<>(Map.of(
                "app_id",
                keys.appId(),
                "method",
                method,
                "format",
                "JSON",
                "charset",
                "utf-8",
                "sign_type",
                "RSA2",
                "version",
                "1.0",
                "timestamp",
                TIME.format(clock.instant()),
                CONTENT,
                Json.text(new TreeMap<>(content))));
        fields.putAll(addresses);
        fields.putAll(keys.certificateFields());
        fields.put("sign", Rsa.sign(keys.ours(), AlipayCredentials.joined(fields, Function.identity())));
        return fields;
    }

    private static String encoded(Map<String, String> fields) {
        return AlipayCredentials.joined(fields, value -> URLEncoder.encode(value, UTF_8));
    }
}
