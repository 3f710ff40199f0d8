package io.seckill.server.payment.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.model.provider.PaymentMethod;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An attempt to pay, as the provider is told of it. Every call about the attempt must repeat these exactly, since a
 * provider refuses a known id with other terms.
 *
 * @param attemptId 6 to 32 letters, digits and underscores, which no other attempt of any shop has had
 * @param description what the shopper sees at the provider, which is cut to fit
 * @param deadline from {@link Provider#deadline}
 * @param returnUrl where the shopper comes back to, whether or not they have paid
 * @param payer from {@link Provider#payer}, for a method that needs it
 * @param reference {@link Opening#reference}, once it is known
 */
public record Terms(
        String attemptId,
        PaymentMethod method,
        long amountMinor,
        String currency,
        String description,
        Instant deadline,
        String returnUrl,
        String noticeUrl,
        String shopperIp,
        @Nullable String payer,
        @Nullable String reference) {

    public Terms withReference(@Nullable String known) {
        return new Terms(
                attemptId,
                method,
                amountMinor,
                currency,
                description,
                deadline,
                returnUrl,
                noticeUrl,
                shopperIp,
                payer,
                known);
    }

    /** The description on one line, in at most so many bytes of UTF-8. */
    public String descriptionWithin(int maxBytes) {
        String line = description.replaceAll("[\\p{Cc}\\s]+", " ").strip();
        while (line.getBytes(UTF_8).length > maxBytes) {
            line = line.substring(0, line.offsetByCodePoints(line.length(), -1));
        }
        return line.isEmpty() ? attemptId : line;
    }
}
