package io.seckill.standin.stripe;

import static io.seckill.standin.stripe.StripeObjects.error;
import static io.seckill.standin.stripe.StripeObjects.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.seckill.standin.payment.Answer;
import io.seckill.standin.payment.Notices;
import io.seckill.standin.payment.Request;
import io.seckill.standin.payment.StandIn;
import io.seckill.standin.payment.Trade;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A Stripe account in test mode. Tell it its webhook endpoint with {@code notices().sendTo}. */
public final class StripeStandIn extends StandIn {
    private static final String SESSIONS = "/v1/checkout/sessions";
    private static final String API_VERSION = "2026-10-28.endive";
    private static final String ITEM = "line_items[0]";
    private static final String LIST_FIELDS = "limit|starting_after|created\\[(gte|lt)]";
    private static final String SESSION_FIELDS =
            "mode|client_reference_id|expires_at|success_url|cancel_url|metadata\\[\\w+]"
                    + "|allowed_payment_method_types\\[\\d]|adaptive_pricing\\[enabled]|payment_intent_data\\[description]"
                    + "|line_items\\[0](\\[quantity]|\\[price_data](\\[currency]|\\[unit_amount]|\\[product_data]\\[name]))";

    private record Replay(String request, Answer answer) {}

    private final String account = "acct_" + random(16);
    private final String webhookSecret = "whsec_" + random(32);
    private final Map<String, Replay> replays = new HashMap<>();
    private final Map<String, JsonObject> disputes = new LinkedHashMap<>();
    private String secretKey = "sk_test_" + random(32);

    private StripeStandIn(Vertx vertx) {
        super(vertx, 25);
    }

    /** Awaits. */
    public static StripeStandIn start(Vertx vertx) {
        StripeStandIn stripe = new StripeStandIn(vertx);
        stripe.listen();
        return stripe;
    }

    @Override
    public String name() {
        return "stripe";
    }

    @Override
    public synchronized JsonObject keys() {
        return JsonObject.of("secretKey", secretKey, "webhookSecret", webhookSecret);
    }

    /** The old key stops working. */
    public synchronized void rollKey() {
        secretKey = "sk_test_" + random(32);
    }

    /** Stripe forgets an idempotency key after a day. */
    public synchronized void forgetIdempotencyKeys() {
        replays.clear();
    }

    public synchronized void openDispute(String payment) {
        Trade trade = trade(payment);
        JsonObject dispute = StripeObjects.dispute(trade, "du_" + random(24), now());
        disputes.put(trade.chargeId, dispute);
        announce("charge.dispute.created", dispute);
    }

    public synchronized void closeDispute(String payment, boolean won) {
        announce(
                "charge.dispute.closed",
                requireNonNull(disputes.get(trade(payment).chargeId)).put("status", won ? "won" : "lost"));
    }

    /** Word that an attempt is paid, which is in no book. A benchmark needs more of them than it could start. */
    public Notices.Message noticeOfPayment(String attemptId, long amount, String currency) {
        Trade trade = new Trade(attemptId, "cs_test_" + random(32), amount, currency, now(), now());
        trade.chargeId = newChargeId();
        trade.extra = JsonObject.of(
                "client_reference_id", attemptId, "metadata", JsonObject.of("seckill_attempt", attemptId));
        return paymentNotice(trade, false);
    }

    /** Any body, signed as Stripe would sign it now. */
    public Notices.Message signed(JsonObject event) {
        return signed(event, webhookSecret);
    }

    @Override
    protected String endpoint(Request request) {
        return request.method() + request.path().replaceAll("cs_\\w+", "");
    }

    @Override
    protected Answer tooManyCalls(Request request) {
        return error(429, "invalid_request_error", "Request rate limit exceeded")
                .answer();
    }

    @Override
    protected String newChargeId() {
        return "pi_" + random(24);
    }

    @Override
    protected Notices.Message paymentNotice(Trade trade, boolean forged) {
        return signed(
                event("checkout.session.completed", session(trade)), forged ? "whsec_" + random(32) : webhookSecret);
    }

    @Override
    protected void refundChanged(Trade trade, Trade.Refund refund) {
        String type = refund.state == Trade.RefundState.FAILED
                ? "refund.failed"
                : refund.fromDashboard ? "refund.created" : "refund.updated";
        announce(type, StripeObjects.refund(trade, refund));
    }

    @Override
    protected Answer call(Request request) {
        String key = request.method().equals("POST") ? request.header("Idempotency-Key") : "";
        try {
            if (!request.header("Authorization").equals("Bearer " + secretKey)) {
                throw error(
                        401,
                        "invalid_request_error",
                        "Invalid API Key provided: "
                                + request.header("Authorization").replace("Bearer ", ""));
            }
            if (request.headers().contains("X-Stripe-Client-Telemetry")) {
                throw invalid("Stripe takes telemetry, but this shop must send none");
            }
            if (key.length() > 255) {
                throw invalid("An idempotency key has at most 255 characters");
            }
            String asked = request.path() + request.parameters();
            Replay replay = replays.get(key);
            if (replay != null && !replay.request.equals(asked)) {
                throw error(
                        400,
                        "idempotency_error",
                        "Keys for idempotent requests can only be used with the same parameters");
            }
            Answer answer = replay != null ? replay.answer : Answer.json(200, route(request));
            if (!key.isEmpty()) {
                replays.put(key, new Replay(asked, answer));
            }
            return answer;
        } catch (Answer.Early refused) {
            return refused.answer();
        }
    }

    private JsonObject route(Request request) {
        return switch (endpoint(request)) {
            case "GET/v1/account" -> JsonObject.of("id", account, "object", "account", "charges_enabled", true);
            case "POST" + SESSIONS -> create(new StripeForm(request, SESSION_FIELDS));
            case "GET" + SESSIONS + "/" -> session(named(request));
            case "POST" + SESSIONS + "//expire" -> expire(named(request));
            case "GET" + SESSIONS -> list(request, "status", trades().stream().map(this::session));
            case "POST/v1/refunds" -> refund(new StripeForm(request, "payment_intent|amount|metadata\\[\\w+]"));
            case "GET/v1/refunds" ->
                list(
                        request,
                        "payment_intent",
                        trades().stream()
                                .flatMap(trade ->
                                        trade.refunds.stream().map(refund -> StripeObjects.refund(trade, refund))));
            case "GET/v1/disputes" -> list(request, "payment_intent", disputes.values().stream());
            default -> throw error(404, "invalid_request_error", "Unrecognized request URL");
        };
    }

    private Trade named(Request request) {
        return find(request.path().replace("/expire", ""))
                .orElseThrow(() -> error(404, "invalid_request_error", "No such checkout.session"));
    }

    private JsonObject session(Trade trade) {
        return StripeObjects.session(trade, now(), pageUrl(trade));
    }

    private JsonObject create(StripeForm form) {
        long now = now().getEpochSecond();
        long expiresAt = form.number("expires_at", now + 86_400);
        if (expiresAt < now + 1800 || expiresAt > now + 86_400) {
            throw invalid(
                    "The `expires_at` timestamp must be between 30 minutes and 24 hours from Checkout Session creation");
        }
        if (!form.text("mode").equals("payment") || !form.text("success_url").matches("https?://\\S+")) {
            throw invalid("Invalid mode or success_url");
        }
        String currency = form.text(ITEM + "[price_data][currency]");
        long amount = form.number(ITEM + "[price_data][unit_amount]", 0) * form.number(ITEM + "[quantity]", 0);
        StripeForm.checkCharge(amount, currency);
        String id = "cs_test_" + random(32);
        Trade trade = new Trade(
                form.optional("client_reference_id").orElse(id),
                id,
                amount,
                currency.toUpperCase(Locale.ROOT),
                now(),
                Instant.ofEpochSecond(expiresAt));
        trade.description = form.text(ITEM + "[price_data][product_data][name]");
        trade.returnUrl = form.text("success_url");
        trade.extra = JsonObject.of("client_reference_id", trade.attemptId, "metadata", form.hash("metadata"));
        add(trade);
        return session(trade);
    }

    private JsonObject expire(Trade trade) {
        if (!trade.isOpen(now())) {
            throw invalid("Only Checkout Sessions with a status in [\"open\"] can be expired");
        }
        trade.closed = true;
        announce("checkout.session.expired", session(trade));
        return session(trade);
    }

    private JsonObject refund(StripeForm form) {
        String intent = form.text("payment_intent");
        Trade trade = find(intent)
                .filter(found -> found.chargeId.equals(intent))
                .orElseThrow(() -> invalid("No such payment_intent"));
        JsonObject dispute = disputes.get(intent);
        if (dispute != null && !dispute.getString("status").equals("won")) {
            throw invalid("The charge has been charged back; cannot issue a refund");
        }
        long amount = form.number("amount", trade.refundable());
        if (amount < 1 || amount > trade.refundable()) {
            throw invalid("Refund amount is greater than unrefunded amount on charge");
        }
        StripeForm.checkStep(amount, trade.currency.toLowerCase(Locale.ROOT));
        Trade.Refund refund = trade.refund(random(16), amount, now());
        trade.extra.put(refund.reference, form.hash("metadata"));
        announce("refund.created", StripeObjects.refund(trade, refund));
        process(trade, refund);
        return StripeObjects.refund(trade, refund);
    }

    /** Newest first. */
    private static JsonObject list(Request request, String filter, Stream<JsonObject> all) {
        StripeForm form = new StripeForm(request, LIST_FIELDS + "|" + filter);
        long limit = form.number("limit", 10);
        if (limit < 1 || limit > 100) {
            throw invalid("The limit must be between 1 and 100");
        }
        List<JsonObject> found = all.filter(item -> form.optional(filter)
                        .map(item.getString(filter)::equals)
                        .orElse(true))
                .filter(item -> item.getLong("created") >= form.number("created[gte]", 0)
                        && item.getLong("created") < form.number("created[lt]", Long.MAX_VALUE))
                .toList()
                .reversed();
        List<String> ids = found.stream().map(item -> item.getString("id")).toList();
        int from =
                form.optional("starting_after").map(id -> ids.indexOf(id) + 1).orElse(0);
        List<JsonObject> page = found.stream().skip(from).limit(limit).toList();
        return JsonObject.of(
                "object",
                "list",
                "url",
                request.path(),
                "data",
                new JsonArray(page),
                "has_more",
                from + page.size() < found.size());
    }

    private void announce(String type, JsonObject object) {
        JsonObject event = event(type, object);
        notices().send("", () -> signed(event));
    }

    private JsonObject event(String type, JsonObject object) {
        return JsonObject.of("id", "evt_" + random(24), "object", "event", "api_version", API_VERSION, "type", type)
                .put("created", now().getEpochSecond())
                .put("livemode", false)
                .put("pending_webhooks", 1)
                .put("data", JsonObject.of("object", object.copy()));
    }

    private Notices.Message signed(JsonObject event, String secret) {
        String body = event.encodePrettily();
        long seconds = now().getEpochSecond();
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
            String signature = HexFormat.of().formatHex(mac.doFinal((seconds + "." + body).getBytes(UTF_8)));
            // Stripe sends one signature for each secret that is still valid.
            String header = "t=" + seconds + ",v1=" + random(32).repeat(2) + ",v1=" + signature;
            return new Notices.Message(
                    Map.of("Content-Type", "application/json; charset=utf-8", "Stripe-Signature", header), body, "");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
