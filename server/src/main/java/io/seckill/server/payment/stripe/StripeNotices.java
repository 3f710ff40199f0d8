package io.seckill.server.payment.stripe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.stripe.exception.StripeException;
import com.stripe.model.Event;
import com.stripe.net.ApiResource;
import io.seckill.model.Json;
import io.seckill.model.provider.ProviderMode;
import io.seckill.server.payment.provider.Notice;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the events that Stripe sends to a webhook endpoint. */
record StripeNotices(StripeSignature signature, String account, ProviderMode mode) {
    private static final Pattern USED = Pattern.compile(
            "checkout\\.session\\.(completed|async_payment_succeeded)|refund\\..+|charge\\.refund\\.updated|charge\\.dispute\\..+");

    Notice read(@Nullable String header, byte[] body) {
        if (header == null) {
            return new Notice.Rejected("The Stripe-Signature header is missing");
        }
        if (!signature.holds(header, body)) {
            return new Notice.Rejected(
                    "The signature is over five minutes old, or was not made with this endpoint's signing secret");
        }
        try {
            return read(ApiResource.GSON.fromJson(new String(body, UTF_8), Event.class));
        } catch (StripeException | RuntimeException e) {
            return new Notice.Rejected("The body is not an event that can be read");
        }
    }

    private Notice read(Event event) throws StripeException {
        if (event.getLivemode() != (mode == ProviderMode.LIVE)) {
            return new Notice.Rejected(
                    "The event is not from " + Json.name(mode) + " mode, which the shop's key is for");
        }
        // An event names an account when it comes from one that is connected to the merchant's.
        boolean otherMerchant =
                event.getAccount() != null && !event.getAccount().equals(account);
        if (otherMerchant || !USED.matcher(event.getType()).matches()) {
            return new Notice.NotOurs();
        }
        // An endpoint may have any API version, and the few fields that we read are the same in all.
        return StripeTransactions.of(event.getDataObjectDeserializer().deserializeUnsafe())
                .<Notice>map(Notice.Reports::new)
                .orElse(new Notice.NotOurs());
    }
}
