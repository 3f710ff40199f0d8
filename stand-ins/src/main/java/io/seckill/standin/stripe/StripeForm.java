package io.seckill.standin.stripe;

import static io.seckill.standin.stripe.StripeObjects.invalid;

import io.seckill.standin.payment.Request;
import io.vertx.core.json.JsonObject;
import java.util.Map;
import java.util.Optional;

/** A request's parameters, of which Stripe refuses any that it does not know. */
final class StripeForm {
    private static final Map<String, Long> SMALLEST =
            Map.of("usd", 50L, "eur", 50L, "gbp", 30L, "jpy", 50L, "hkd", 400L);
    private static final long LARGEST = 99_999_999;

    private final Map<String, String> fields;

    /** @param known a pattern for the names that the endpoint takes */
    StripeForm(Request request, String known) {
        fields = request.parameters();
        fields.keySet().stream()
                .filter(name -> !name.matches(known))
                .findFirst()
                .ifPresent(name -> {
                    throw invalid("Received unknown parameter: " + name);
                });
    }

    Optional<String> optional(String name) {
        return Optional.ofNullable(fields.get(name));
    }

    String text(String name) {
        return optional(name)
                .filter(value -> !value.isEmpty())
                .orElseThrow(() -> invalid("Missing required param: " + name));
    }

    long number(String name, long fallback) {
        return optional(name).map(Long::parseLong).orElse(fallback);
    }

    /** The fields named {@code prefix[key]}. */
    JsonObject hash(String prefix) {
        JsonObject hash = new JsonObject();
        fields.forEach((name, value) -> {
            if (name.startsWith(prefix + "[")) {
                hash.put(name.substring(prefix.length() + 1, name.length() - 1), value);
            }
        });
        return hash;
    }

    static void checkCharge(long amount, String currency) {
        if (amount < SMALLEST.getOrDefault(currency, 1L) || amount > LARGEST) {
            throw invalid("The Checkout Session's total amount is outside the limits for " + currency);
        }
        checkStep(amount, currency);
    }

    static void checkStep(long amount, String currency) {
        int step = currency.matches("isk|ugx") ? 100 : currency.matches("bhd|jod|kwd|omr|tnd") ? 10 : 1;
        if (amount % step != 0) {
            throw invalid("Amounts in " + currency + " must be divisible by " + step);
        }
    }
}
