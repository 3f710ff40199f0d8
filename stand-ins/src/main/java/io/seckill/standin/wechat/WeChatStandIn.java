package io.seckill.standin.wechat;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.standin.payment.Answer;
import io.seckill.standin.payment.China;
import io.seckill.standin.payment.Notices;
import io.seckill.standin.payment.Request;
import io.seckill.standin.payment.StandIn;
import io.seckill.standin.payment.TestKey;
import io.seckill.standin.payment.Trade;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A merchant at WeChat Pay. A JSAPI payment is named by its {@code package}. */
public final class WeChatStandIn extends StandIn {
    public static final String MERCHANT_ID = "1900000001";
    public static final String APP_ID = "wx0000000000000001";
    public static final String OPEN_ID = "oStandInShopper0000000000001";

    private static final String MERCHANT_SERIAL = "1DDE55AD98ED71D6EDD4A4A16996DE7B47773A8C";
    private static final String TRADES = "/v3/pay/transactions/";
    private static final String REFUNDS = "/v3/refund/domestic/refunds";
    private static final Pattern CREDENTIAL = Pattern.compile("(\\w+)=\"([^\"]*)\"");
    private static final Pattern NAMED = Pattern.compile("(?<=out-trade-no/|refunds/)[^/]+");

    /** How the merchant knows WeChat Pay's signature. */
    public enum Trust {
        PUBLIC_KEY,
        CERTIFICATES
    }

    private final Trust trust;
    private final String apiV3Key = random(32);
    private final WeChatSignInPages signIn = new WeChatSignInPages(random(32));
    private final WeChatBills bills = new WeChatBills((code, message) -> error(400, code, message));
    private final WeChatSigner signer;
    private final Map<String, Trade> byRefundName = new HashMap<>();
    private Duration closableAfter = Duration.ZERO;
    private long lastTransaction;

    private WeChatStandIn(Vertx vertx, Trust trust) {
        super(vertx, 50);
        this.trust = trust;
        signer = new WeChatSigner(apiV3Key, trust == Trust.CERTIFICATES);
    }

    /** Awaits. */
    public static WeChatStandIn start(Vertx vertx, Trust trust) {
        WeChatStandIn wechat = new WeChatStandIn(vertx, trust);
        wechat.listen();
        return wechat;
    }

    @Override
    public String name() {
        return "wechat";
    }

    @Override
    public JsonObject keys() {
        JsonObject keys = JsonObject.of(
                "merchantId",
                MERCHANT_ID,
                "appId",
                APP_ID,
                "certificateSerial",
                MERCHANT_SERIAL,
                "privateKey",
                TestKey.MERCHANT.privatePem(),
                "apiV3Key",
                apiV3Key,
                "appSecret",
                signIn.appSecret(),
                "h5",
                true);
        return trust == Trust.CERTIFICATES
                ? keys
                : keys.put("publicKeyId", WeChatSigner.PUBLIC_KEY_ID).put("publicKey", TestKey.PROVIDER.publicPem());
    }

    /** From now on it signs with a new platform certificate. */
    public void rotateCertificate() {
        signer.rotate();
    }

    /** Some of WeChat Pay's documents forbid closing an order in its first five minutes. */
    public synchronized void refuseClosingFor(Duration age) {
        closableAfter = age;
    }

    /** What WeChat's sign-in page would send the shopper back with. It works once. */
    public String signInCode() {
        return signIn.newCode();
    }

    /** Sends what WeChat Pay sends to see whether signatures are checked. */
    public synchronized void probe(String payment) {
        Trade trade = trade(payment);
        Notices.Message notice = paymentNotice(trade, false);
        Map<String, String> headers = new HashMap<>(notice.headers());
        headers.compute("Wechatpay-Signature", (_, signature) -> "WECHATPAY/SIGNTEST/" + signature);
        notices().sendOnce(trade.noticeUrl, new Notices.Message(headers, notice.body(), ""));
    }

    @Override
    protected Optional<Answer> page(Request request) {
        return switch (request.path()) {
            case "/connect/oauth2/authorize" -> Optional.of(signIn.authorize(request.query()));
            case "/sns/oauth2/access_token" -> Optional.of(signIn.payer(request.query()));
            default -> super.page(request);
        };
    }

    @Override
    protected Answer call(Request request) {
        authenticate(request);
        String name = NAMED.matcher(request.path())
                .results()
                .map(found -> found.group())
                .findFirst()
                .orElse("");
        return switch (request.method() + NAMED.matcher(request.path()).replaceFirst("*")) {
            case "POST" + TRADES + "native", "POST" + TRADES + "h5", "POST" + TRADES + "jsapi" ->
                answer(200, create(request.path().substring(TRADES.length()), new JsonObject(request.body())));
            case "GET" + TRADES + "out-trade-no/*" ->
                answer(200, describe(existing(name, request.query().get("mchid"))));
            case "POST" + TRADES + "out-trade-no/*/close" ->
                closeTrade(existing(name, new JsonObject(request.body()).getString("mchid")));
            case "POST" + REFUNDS -> answer(200, refund(new JsonObject(request.body())));
            case "GET" + REFUNDS + "/*" -> {
                Trade trade = Optional.ofNullable(byRefundName.get(name))
                        .orElseThrow(() -> error(404, "RESOURCE_NOT_EXISTS", "退款单不存在"));
                yield answer(200, describe(trade, trade.refundNamed(name).orElseThrow(), "status"));
            }
            case "GET/v3/certificates" ->
                trust == Trust.CERTIFICATES
                        ? answer(200, signer.certificateList())
                        : error(404, "RESOURCE_NOT_EXISTS", "无可用的平台证书").answer();
            case "GET/v3/bill/tradebill" -> answer(200, bills.link(url(), request, trades(), now()));
            case "GET" + WeChatBills.DOWNLOAD -> Answer.text(200, bills.file(request, trades(), now()));
            default -> Answer.text(404, "");
        };
    }

    @Override
    protected Answer tooManyCalls(Request request) {
        return error(429, "FREQUENCY_LIMITED", "频率超限").answer();
    }

    @Override
    protected String newChargeId() {
        return "42000000002027" + (10_000_000_000_000L + ++lastTransaction);
    }

    @Override
    protected Notices.Message paymentNotice(Trade trade, boolean forged) {
        return notice("TRANSACTION.SUCCESS", "transaction", describe(trade), forged);
    }

    @Override
    protected void refundChanged(Trade trade, Trade.Refund refund) {
        JsonObject content = describe(trade, refund, "refund_status").put("mchid", MERCHANT_ID);
        String type = "REFUND." + status(refund);
        notices()
                .send(
                        refund.fromDashboard ? trade.noticeUrl : refund.noticeUrl,
                        () -> notice(type, "refund", content, false));
    }

    static String status(Trade.Refund refund) {
        return switch (refund.state) {
            case PENDING -> "PROCESSING";
            case DONE -> "SUCCESS";
            case FAILED -> "CLOSED";
        };
    }

    private void authenticate(Request request) {
        String header = request.header("Authorization");
        Map<String, String> given = CREDENTIAL
                .matcher(header)
                .results()
                .collect(Collectors.toMap(found -> found.group(1), found -> found.group(2)));
        String signed = String.join(
                "\n",
                request.method(),
                request.uri(),
                given.get("timestamp"),
                given.get("nonce_str"),
                request.body(),
                "");
        if (!header.startsWith("WECHATPAY2-SHA256-RSA2048 ")
                || !MERCHANT_ID.equals(given.get("mchid"))
                || !MERCHANT_SERIAL.equals(given.get("serial_no"))
                || !TestKey.MERCHANT.verifies(signed, given.getOrDefault("signature", ""))
                || Math.abs(Long.parseLong(given.getOrDefault("timestamp", "0")) - now().getEpochSecond()) > 300) {
            throw new Answer.Early(Answer.json(401, JsonObject.of("code", "SIGN_ERROR", "message", "签名错误")));
        }
        require(
                !request.header("User-Agent").isEmpty()
                        && !request.header("Accept").isEmpty(),
                "User-Agent or Accept");
        require(
                request.body().isEmpty() || request.header("Content-Type").startsWith("application/json"),
                "Content-Type");
    }

    private JsonObject create(String kind, JsonObject asked) {
        String id = asked.getString("out_trade_no");
        String description = asked.getString("description");
        JsonObject amount = asked.getJsonObject("amount");
        JsonObject scene = asked.getJsonObject("scene_info", JsonObject.of());
        if (!APP_ID.equals(asked.getString("appid")) || !MERCHANT_ID.equals(asked.getString("mchid"))) {
            throw error(400, "APPID_MCHID_NOT_MATCH", "appid和mch_id不匹配");
        }
        require(id.matches("[\\w|*-]{6,32}"), "out_trade_no");
        require(
                description.matches("[^\\x{10000}-\\x{10FFFF}]+") && description.getBytes(UTF_8).length <= 127,
                "description");
        require(
                amount.getLong("total") > 0
                        && amount.getString("currency", "CNY").equals("CNY"),
                "amount");
        require(asked.getString("notify_url").matches("https?://[^?]+"), "notify_url");
        require(asked.getString("time_expire").matches("[\\d-]{10}T[\\d:]{8}[+-][\\d:]{5}"), "time_expire");
        require(
                !kind.equals("h5") || (scene.containsKey("payer_client_ip") && scene.containsKey("h5_info")),
                "scene_info");
        require(
                !kind.equals("jsapi") || JsonObject.of("openid", OPEN_ID).equals(asked.getJsonObject("payer")),
                "openid");
        Trade trade = find(id).orElseGet(() -> {
            // WeChat Pay lengthens a deadline that is under a minute away.
            Instant deadline = Collections.max(
                    List.of(OffsetDateTime.parse(asked.getString("time_expire")).toInstant(), now().plusSeconds(60)));
            Trade made = new Trade(id, "wx" + random(24), amount.getLong("total"), "CNY", now(), deadline);
            made.description = description;
            made.noticeUrl = asked.getString("notify_url");
            made.extra = asked.copy().put("kind", kind);
            add(made);
            return made;
        });
        if (!trade.extra.equals(asked.put("kind", kind))) {
            throw error(400, "INVALID_REQUEST", "201 商户订单号重复");
        }
        if (!trade.isOpen(now())) {
            throw error(400, trade.isPaid() ? "ORDERPAID" : "ORDER_CLOSED", "订单已结束");
        }
        return switch (kind) {
            case "native" -> JsonObject.of("code_url", "weixin://wxpay/bizpayurl?pr=" + trade.reference);
            case "h5" -> JsonObject.of("h5_url", pageUrl(trade) + "?package=1");
            default -> JsonObject.of("prepay_id", trade.reference);
        };
    }

    private Trade existing(String id, @Nullable String merchantId) {
        require(MERCHANT_ID.equals(merchantId), "mchid");
        return find(id).orElseThrow(() -> error(404, "ORDER_NOT_EXIST", "订单不存在"));
    }

    /** An order past its deadline reads as unpaid, not as closed. */
    private static JsonObject describe(Trade trade) {
        String state =
                trade.isPaid() ? (trade.refunds.isEmpty() ? "SUCCESS" : "REFUND") : trade.closed ? "CLOSED" : "NOTPAY";
        JsonObject json = JsonObject.of(
                "appid", APP_ID, "mchid", MERCHANT_ID, "out_trade_no", trade.attemptId, "trade_state", state);
        // A coupon makes the payer's share less than the total.
        JsonObject amount = JsonObject.of(
                "total",
                trade.amount,
                "currency",
                trade.currency,
                "payer_total",
                trade.amount - 1,
                "payer_currency",
                trade.currency);
        return trade.isPaid() ? json.put("transaction_id", trade.chargeId).put("amount", amount) : json;
    }

    private static JsonObject describe(Trade trade, Trade.Refund refund, String statusField) {
        return JsonObject.of(
                "transaction_id",
                trade.chargeId,
                "out_trade_no",
                trade.attemptId,
                "refund_id",
                refund.reference,
                "out_refund_no",
                refund.name,
                statusField,
                status(refund),
                "amount",
                JsonObject.of("total", trade.amount, "refund", refund.amount));
    }

    private Answer closeTrade(Trade trade) {
        if (trade.isPaid() || trade.closed) {
            throw error(400, trade.isPaid() ? "ORDERPAID" : "ORDER_CLOSED", "订单已结束");
        }
        if (now().isBefore(trade.created.plus(closableAfter))) {
            throw error(403, "RULE_LIMIT", "订单生成后不能马上关单");
        }
        trade.closed = true;
        return new Answer(204, signer.headers("", now(), false), Buffer.buffer());
    }

    private JsonObject refund(JsonObject asked) {
        Trade trade =
                find(asked.getString("transaction_id")).orElseThrow(() -> error(404, "RESOURCE_NOT_EXISTS", "订单不存在"));
        String name = asked.getString("out_refund_no");
        JsonObject amount = asked.getJsonObject("amount");
        long fen = amount.getLong("refund");
        require(
                name.matches("[\\w|*@-]{1,64}")
                        && fen > 0
                        && amount.getLong("total") == trade.amount
                        && amount.getString("currency").equals("CNY"),
                "amount");
        Optional<Trade.Refund> known = trade.refundNamed(name);
        if (known.isPresent()
                ? known.get().amount != fen
                : fen > trade.refundable() || byRefundName.containsKey(name)) {
            throw error(400, "INVALID_REQUEST", "订单金额或退款金额与之前请求不一致，或超过可退金额");
        }
        Trade.Refund refund = known.orElseGet(() -> trade.refund(name, fen, now()));
        JsonObject accepted = describe(trade, refund, "status");
        if (known.isEmpty()) {
            byRefundName.put(name, trade);
            refund.noticeUrl = asked.getString("notify_url", "");
            process(trade, refund);
        }
        return accepted;
    }

    private Notices.Message notice(String type, String kind, JsonObject content, boolean forged) {
        String body = JsonObject.of(
                        "id",
                        UUID.randomUUID().toString(),
                        "create_time",
                        now().atOffset(China.ZONE).toString(),
                        "event_type",
                        type,
                        "resource_type",
                        "encrypt-resource",
                        "summary",
                        "通知",
                        "resource",
                        signer.encrypted(content.encode(), kind))
                .encode();
        return new Notices.Message(signer.headers(body, now(), forged), body, "");
    }

    private void require(boolean valid, String parameter) {
        if (!valid) {
            throw error(400, "PARAM_ERROR", "参数错误: " + parameter);
        }
    }

    private Answer.Early error(int status, String code, String message) {
        return new Answer.Early(answer(status, JsonObject.of("code", code, "message", message)));
    }

    private Answer answer(int status, JsonObject body) {
        return new Answer(status, signer.headers(body.encode(), now(), false), body.toBuffer());
    }
}
