package io.seckill.standin.stripe;

import io.seckill.standin.payment.Answer;
import io.seckill.standin.payment.Trade;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.Locale;

/** Stripe's objects as JSON. */
final class StripeObjects {
    private StripeObjects() {}

    static JsonObject session(Trade trade, Instant now, String pageUrl) {
        boolean open = trade.isOpen(now);
        return JsonObject.of("id", trade.reference, "object", "checkout.session", "mode", "payment", "livemode", false)
                .put("amount_subtotal", trade.amount)
                .put("amount_total", trade.amount)
                .put("currency", currency(trade))
                .put("automatic_tax", JsonObject.of("enabled", false))
                .put("custom_fields", JsonArray.of())
                .put("custom_text", JsonObject.of())
                .put("shipping_options", JsonArray.of())
                .put("payment_method_types", JsonArray.of("card"))
                .put("client_reference_id", trade.extra.getString("client_reference_id"))
                .put("metadata", trade.extra.getJsonObject("metadata", JsonObject.of()))
                .put("created", trade.created.getEpochSecond())
                .put("expires_at", trade.deadline.getEpochSecond())
                .put("success_url", trade.returnUrl)
                .put("status", open ? "open" : trade.isPaid() ? "complete" : "expired")
                .put("payment_status", trade.isPaid() ? "paid" : "unpaid")
                .put("payment_intent", trade.isPaid() ? trade.chargeId : null)
                .put("url", open ? pageUrl : null);
    }

    static JsonObject refund(Trade trade, Trade.Refund refund) {
        JsonObject json = about(trade, "re_" + refund.reference, "refund", refund.amount, refund.created)
                .put("metadata", trade.extra.getJsonObject(refund.reference, JsonObject.of()));
        return switch (refund.state) {
            case PENDING -> json.put("status", "pending");
            case DONE -> json.put("status", "succeeded");
            case FAILED -> json.put("status", "failed").put("failure_reason", "expired_or_canceled_card");
        };
    }

    static JsonObject dispute(Trade trade, String id, Instant now) {
        return about(trade, id, "dispute", trade.amount, now)
                .put("livemode", false)
                .put("reason", "fraudulent")
                .put("status", "needs_response")
                .put("is_charge_refundable", false)
                .put("balance_transactions", JsonArray.of())
                .put("enhanced_eligibility_types", JsonArray.of())
                .put("evidence", JsonObject.of("enhanced_evidence", JsonObject.of()))
                .put(
                        "evidence_details",
                        JsonObject.of(
                                "enhanced_eligibility",
                                JsonObject.of(),
                                "has_evidence",
                                false,
                                "past_due",
                                false,
                                "submission_count",
                                0))
                .put("metadata", JsonObject.of());
    }

    static Answer.Early error(int status, String type, String message) {
        return new Answer.Early(
                Answer.json(status, JsonObject.of("error", JsonObject.of("type", type, "message", message))));
    }

    static Answer.Early invalid(String message) {
        return error(400, "invalid_request_error", message);
    }

    private static JsonObject about(Trade trade, String id, String object, long amount, Instant created) {
        return JsonObject.of("id", id, "object", object, "amount", amount, "currency", currency(trade))
                .put("created", created.getEpochSecond())
                .put("payment_intent", trade.chargeId)
                .put("charge", trade.chargeId.replace("pi_", "ch_"));
    }

    private static String currency(Trade trade) {
        return trade.currency.toLowerCase(Locale.ROOT);
    }
}
