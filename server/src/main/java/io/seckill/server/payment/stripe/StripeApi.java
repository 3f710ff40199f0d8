package io.seckill.server.payment.stripe;

import static java.util.Objects.requireNonNullElse;

import com.stripe.Stripe;
import com.stripe.StripeClient;
import com.stripe.exception.StripeException;
import com.stripe.net.HttpClient;
import com.stripe.net.HttpHeaders;
import com.stripe.net.StripeRequest;
import com.stripe.net.StripeResponse;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.Wire;
import io.vertx.core.http.HttpMethod;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Stripe's SDK on our own HTTP client, so that a call awaits instead of holding up its verticle. */
final class StripeApi {
    private static final Pattern KEY = Pattern.compile("[sr]k_(test|live)_[\\w*]+");

    static {
        Stripe.enableTelemetry = false;
    }

    interface Call<T> {
        T on(StripeClient client) throws StripeException;
    }

    /** Carries an outcome through the SDK. */
    private static final class Unanswered extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final transient Outcome<Wire.Answer> outcome;

        Unanswered(Outcome<Wire.Answer> outcome) {
            super(null, null, false, false);
            this.outcome = outcome;
        }
    }

    private final StripeClient client;

    StripeApi(Wire wire, String baseUrl, String secretKey) {
        client = StripeClient.builder()
                .setApiKey(secretKey)
                .setApiBase(baseUrl)
                .setMaxNetworkRetries(0)
                .setHttpClient(new HttpClient() {
                    @Override
                    public StripeResponse request(StripeRequest request) {
                        return send(wire, request);
                    }
                })
                .build();
    }

    <T> Outcome<T> call(Call<T> call) {
        return call(call, StripeApi::refusal);
    }

    /** The function is given Stripe's errors with a status of 4xx. */
    <T> Outcome<T> call(Call<T> call, Function<StripeException, Outcome<T>> onRefusal) {
        try {
            return new Outcome.Done<>(call.on(client));
        } catch (Unanswered e) {
            return e.outcome.then(_ -> new Outcome.Unknown<>("Stripe did not answer"));
        } catch (StripeException e) {
            int status = requireNonNullElse(e.getStatusCode(), 0);
            // A 409 says that the same call is still running.
            return status / 100 == 4 && status != 409 ? onRefusal.apply(e) : new Outcome.Unknown<>(reason(e));
        }
    }

    static <T> Outcome<T> refusal(StripeException error) {
        return new Outcome.Refused<>(reason(error));
    }

    /** Stripe quotes part of a key that it refuses. */
    static String reason(StripeException error) {
        String words =
                error.getStripeError() == null ? null : error.getStripeError().getMessage();
        return words == null
                ? "Stripe's answer, with status " + error.getStatusCode() + ", cannot be read"
                : "Stripe: " + KEY.matcher(words).replaceAll("(the key)");
    }

    private static StripeResponse send(Wire wire, StripeRequest request) {
        Map<String, String> headers = new HashMap<>();
        request.headers().map().forEach((name, values) -> headers.put(name, String.join(",", values)));
        String body = "";
        if (request.content() != null) {
            headers.put("Content-Type", request.content().contentType());
            body = request.content().stringContent();
        }
        Outcome<Wire.Answer> outcome = wire.send(
                HttpMethod.valueOf(request.method().name()), request.url().toString(), headers, body);
        if (outcome instanceof Outcome.Done<Wire.Answer>(Wire.Answer answer)) {
            return new StripeResponse(
                    answer.status(), HttpHeaders.of(Map.of()), answer.body().toString());
        }
        throw new Unanswered(outcome);
    }
}
