package io.seckill.server.payment.stripe;

import com.stripe.exception.SignatureVerificationException;
import com.stripe.exception.StripeException;
import com.stripe.model.Event;
import com.stripe.net.ApiResource;
import com.stripe.net.Webhook;
import io.seckill.model.Json;
import io.seckill.model.provider.ProviderMode;
import io.seckill.server.payment.provider.Notice;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the events that Stripe sends to a webhook endpoint. */
record StripeNotices(String secret, String account, ProviderMode mode, InstantSource clock) {
    private static final Pattern USED = Pattern.compile(
            "checkout\\.session\\.(completed|async_payment_succeeded)|refund\\..+|charge\\.refund\\.updated|charge\\.dispute\\..+");

    Notice read(@Nullable String signature, String body) {
        if (signature == null) {
            return new Notice.Rejected("The Stripe-Signature header is missing");
        }
        try {
            Webhook.Signature.verifyHeader(
                    body, signature, secret, Webhook.DEFAULT_TOLERANCE, clock.withZone(ZoneOffset.UTC));
        } catch (SignatureVerificationException | RuntimeException e) {
            return new Notice.Rejected(
                    "The signature is over five minutes old, or was not made with this endpoint's signing secret");
        }
        try {
            return read(ApiResource.GSON.fromJson(body, Event.class));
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
