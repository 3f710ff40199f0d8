package io.seckill.standin.alipay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.seckill.standin.payment.Answer;
import io.seckill.standin.payment.China;
import io.seckill.standin.payment.Notices;
import io.seckill.standin.payment.Request;
import io.seckill.standin.payment.StandIn;
import io.seckill.standin.payment.TestKey;
import io.seckill.standin.payment.Trade;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** An application at Alipay's gateway. A trade exists only once the shopper has opened its link and signed in. */
public final class AlipayStandIn extends StandIn {
    public static final String APP_ID = "9021000000000001";
    public static final String SELLER_ID = "2088000000000001";

    private static final String GATEWAY = "/gateway.do";
    private static final String ISSUER = "CN=Stand-in CA,OU=Certification Authority,O=Stand-in,C=CN";
    private static final int ROOT_SERIAL = 1001;
    private static final int SECOND_ROOT_SERIAL = 1002;
    private static final int APP_SERIAL = 2001;
    private static final int ALIPAY_SERIAL = 3001;
    private static final Map<String, String> PRODUCTS =
            Map.of("alipay.trade.page.pay", "FAST_INSTANT_TRADE_PAY", "alipay.trade.wap.pay", "QUICK_WAP_WAY");

    /** How the application and Alipay know each other's keys. */
    public enum Trust {
        PUBLIC_KEY,
        CERTIFICATES
    }

    private final Trust trust;
    private long lastTradeNumber;

    private AlipayStandIn(Vertx vertx, Trust trust) {
        super(vertx, 50);
        this.trust = trust;
    }

    /** Awaits. */
    public static AlipayStandIn start(Vertx vertx, Trust trust) {
        AlipayStandIn alipay = new AlipayStandIn(vertx, trust);
        alipay.listen();
        return alipay;
    }

    @Override
    public String name() {
        return "alipay";
    }

    @Override
    public JsonObject keys() {
        JsonObject keys = JsonObject.of(
                "mode", "test", "appId", APP_ID, "sellerId", SELLER_ID, "privateKey", TestKey.MERCHANT.privateBase64());
        if (trust == Trust.PUBLIC_KEY) {
            return keys.put("alipayPublicKey", TestKey.PROVIDER.publicBase64());
        }
        String root = certificate(TestKey.PROVIDER, ROOT_SERIAL);
        return keys.put("appCertificate", certificate(TestKey.MERCHANT, APP_SERIAL))
                .put("alipayCertificate", certificate(TestKey.PROVIDER, ALIPAY_SERIAL) + root)
                .put(
                        "rootCertificate",
                        TestKey.sm2Certificate(ISSUER) + root + certificate(TestKey.PROVIDER, SECOND_ROOT_SERIAL));
    }

    /** The shopper opens the link and signs in, without paying yet. False if Alipay refuses the link. */
    public synchronized boolean signIn(String url) {
        return open(url).isPresent();
    }

    /** A notice with any fields, signed as Alipay would sign it. */
    public Notices.Message signed(Map<String, String> fields) {
        return signed(fields, TestKey.PROVIDER);
    }

    @Override
    protected Optional<Trade> open(String payment) {
        if (!payment.contains(GATEWAY)) {
            return find(payment);
        }
        Request link =
                new Request("GET", payment.substring(payment.indexOf(GATEWAY)), MultiMap.caseInsensitiveMultiMap(), "");
        try {
            return Optional.of(create(link));
        } catch (Answer.Early refused) {
            return Optional.empty();
        }
    }

    @Override
    protected Optional<Answer> page(Request request) {
        if (request.path().equals("/bill")) {
            List<String> rows = AlipayBillFile.rows(
                    trades(), LocalDate.parse(request.query().getOrDefault("day", "")));
            return Optional.of(new Answer(200, Map.of(), AlipayBillFile.zip(rows)));
        }
        return PRODUCTS.containsKey(method(request))
                ? Optional.of(Answer.redirect(pageUrl(create(request))))
                : super.page(request);
    }

    @Override
    protected Answer call(Request request) {
        JsonObject asked = content(request);
        JsonObject result = switch (method(request)) {
            case "alipay.trade.query" -> describe(existing(request, asked));
            case "alipay.trade.close" -> closeTrade(request, existing(request, asked));
            case "alipay.trade.refund" -> refund(request, existing(request, asked), asked);
            case "alipay.trade.fastpay.refund.query" ->
                findRefund(existing(request, asked), asked.getString("out_request_no"));
            case "alipay.data.dataservice.bill.downloadurl.query" -> bill(request, asked);
            default -> throw error(request, "40002", "isv.invalid-method");
        };
        return answer(request, JsonObject.of("code", "10000", "msg", "Success").mergeIn(result));
    }

    @Override
    protected Answer tooManyCalls(Request request) {
        return error(request, "40005", "isv.app-call-limited").answer();
    }

    @Override
    protected String newChargeId() {
        return "20270101220014" + (10_000_000_000_000L + ++lastTradeNumber);
    }

    @Override
    protected Notices.Message paymentNotice(Trade trade, boolean forged) {
        return signed(noticeFields(trade), forged ? TestKey.MERCHANT : TestKey.PROVIDER);
    }

    /** The notice has the sum of all the trade's refunds, not this one's amount. */
    @Override
    protected void refundChanged(Trade trade, Trade.Refund refund) {
        if (refund.state == Trade.RefundState.DONE) {
            Map<String, String> fields = noticeFields(trade);
            fields.putAll(Map.of(
                    "out_biz_no",
                    refund.name,
                    "gmt_refund",
                    China.TIME.format(now()),
                    "refund_fee",
                    China.yuan(trade.refunded(Trade.RefundState.DONE))));
            notices().send(trade.noticeUrl, () -> signed(fields));
        }
    }

    private Trade create(Request request) {
        JsonObject asked = content(request);
        String id = asked.getString("out_trade_no", "");
        String subject = asked.getString("subject", "");
        long fen = fen(request, asked.getString("total_amount", ""));
        Instant deadline = China.TIME.parse(asked.getString("time_expire"), Instant::from);
        if (!id.matches("\\w{1,64}")
                || !subject.matches("[^/=&\\x{10000}-\\x{10FFFF}]{1,256}")
                || !asked.getString("product_code", "").equals(PRODUCTS.get(method(request)))) {
            throw error(request, "40004", "ACQ.INVALID_PARAMETER");
        }
        Optional<Trade> known = find(id);
        if (known.isPresent()) {
            return known.filter(trade -> trade.amount == fen)
                    .orElseThrow(() -> error(request, "40004", "ACQ.CONTEXT_INCONSISTENT"));
        }
        if (!now().isBefore(deadline)) {
            throw error(request, "40004", "ACQ.TRADE_HAS_CLOSE");
        }
        Trade trade = new Trade(id, random(24), fen, "CNY", now(), deadline);
        trade.description = subject;
        trade.returnUrl = request.query().getOrDefault("return_url", "/");
        trade.noticeUrl = request.query().getOrDefault("notify_url", "");
        add(trade);
        return trade;
    }

    private Trade existing(Request request, JsonObject asked) {
        return find(asked.getString("trade_no", asked.getString("out_trade_no", "")))
                .orElseThrow(() -> error(request, "40004", "ACQ.TRADE_NOT_EXIST"));
    }

    private JsonObject describe(Trade trade) {
        JsonObject json = JsonObject.of(
                "out_trade_no",
                trade.attemptId,
                "total_amount",
                China.yuan(trade.amount),
                "trade_status",
                status(trade));
        if (!trade.currency.equals("CNY")) {
            json.put("trans_currency", trade.currency);
        }
        return trade.isPaid()
                ? json.put("trade_no", trade.chargeId).put("send_pay_date", China.TIME.format(trade.paidAt))
                : json;
    }

    /** A trade that is refunded in full reads as closed, like one that was never paid. */
    private String status(Trade trade) {
        if (trade.isOpen(now())) {
            return "WAIT_BUYER_PAY";
        }
        return trade.isPaid() && trade.refunded(Trade.RefundState.DONE) < trade.amount
                ? "TRADE_SUCCESS"
                : "TRADE_CLOSED";
    }

    private JsonObject closeTrade(Request request, Trade trade) {
        if (!trade.isOpen(now())) {
            throw error(request, "40004", "ACQ.TRADE_STATUS_ERROR");
        }
        trade.closed = true;
        return JsonObject.of("out_trade_no", trade.attemptId);
    }

    private JsonObject refund(Request request, Trade trade, JsonObject asked) {
        String name = asked.getString("out_request_no", trade.attemptId);
        long fen = fen(request, asked.getString("refund_amount", ""));
        Optional<Trade.Refund> known = trade.refundNamed(name);
        boolean moved = false;
        if (known.isEmpty()) {
            if (fen > trade.refundable()) {
                throw error(request, "40004", "ACQ.REFUND_AMT_NOT_EQUAL_TOTAL");
            }
            Trade.Refund refund = trade.refund(name, fen, now());
            process(trade, refund);
            moved = refund.state == Trade.RefundState.DONE;
        } else if (known.get().amount != fen) {
            throw error(request, "40004", "ACQ.DISCORDANT_REPEAT_REQUEST");
        }
        return JsonObject.of(
                "trade_no",
                trade.chargeId,
                "out_trade_no",
                trade.attemptId,
                "fund_change",
                moved ? "Y" : "N",
                "refund_fee",
                China.yuan(trade.refunded(Trade.RefundState.DONE)));
    }

    /** A refund that has not happened gets a success with nothing in it. */
    private static JsonObject findRefund(Trade trade, String name) {
        return trade.refundNamed(name)
                .filter(refund -> refund.state == Trade.RefundState.DONE)
                .map(refund -> JsonObject.of(
                        "trade_no",
                        trade.chargeId,
                        "out_request_no",
                        name,
                        "refund_status",
                        "REFUND_SUCCESS",
                        "total_amount",
                        China.yuan(trade.amount),
                        "refund_amount",
                        China.yuan(refund.amount)))
                .orElse(JsonObject.of());
    }

    private JsonObject bill(Request request, JsonObject asked) {
        LocalDate day = LocalDate.parse(asked.getString("bill_date"));
        if (!asked.getString("bill_type").equals("trade") || !day.isBefore(China.day(now()))) {
            throw error(request, "40004", "INVAILID_ARGUMENTS");
        }
        if (AlipayBillFile.rows(trades(), day).isEmpty()) {
            throw error(request, "40004", "isp.bill_not_exist");
        }
        return JsonObject.of("bill_download_url", url() + "/bill?day=" + day);
    }

    /** Checks what every request has in common. Alipay reads the charset from the query alone. */
    private JsonObject content(Request request) {
        SortedMap<String, String> fields = request.parameters();
        String signature = requireNonNullElse(fields.remove("sign"), "");
        if (!request.path().equals(GATEWAY) || !APP_ID.equals(fields.get("app_id"))) {
            throw new Answer.Early(
                    Answer.json(200, JsonObject.of("error_response", failure("40002", "isv.invalid-app-id"))));
        }
        if (trust == Trust.CERTIFICATES
                && !(serial(APP_SERIAL).equals(fields.get("app_cert_sn"))
                        && (serial(ROOT_SERIAL) + "_" + serial(SECOND_ROOT_SERIAL))
                                .equals(fields.get("alipay_root_cert_sn")))) {
            throw error(request, "40002", "isv.app-cert-not-exist");
        }
        if (!"utf-8".equalsIgnoreCase(request.query().get("charset"))
                || !"RSA2".equals(fields.get("sign_type"))
                || !"1.0".equals(fields.get("version"))
                || !TestKey.MERCHANT.verifies(joined(fields, UnaryOperator.identity()), signature)) {
            throw error(request, "40002", "isv.invalid-signature");
        }
        Instant sent = China.TIME.parse(fields.getOrDefault("timestamp", ""), Instant::from);
        if (Duration.between(sent, now()).abs().toHours() >= 1) {
            throw error(request, "40002", "isv.invalid-timestamp");
        }
        return new JsonObject(fields.getOrDefault("biz_content", "{}"));
    }

    private long fen(Request request, String yuan) {
        if (!yuan.matches("\\d{1,9}(\\.\\d{1,2})?") || new BigDecimal(yuan).signum() == 0) {
            throw error(request, "40004", "ACQ.INVALID_PARAMETER");
        }
        return new BigDecimal(yuan).movePointRight(2).longValueExact();
    }

    private Answer.Early error(Request request, String code, String subCode) {
        return new Answer.Early(answer(request, failure(code, subCode)));
    }

    private static JsonObject failure(String code, String subCode) {
        return JsonObject.of("code", code, "msg", "Business Failed", "sub_code", subCode, "sub_msg", "请求未成功 {\"}");
    }

    /** Alipay escapes slashes, so the signature holds only for the text as it was sent. */
    private Answer answer(Request request, JsonObject result) {
        String text = result.encode().replace("/", "\\/");
        String certificate = trust == Trust.CERTIFICATES ? ",\"alipay_cert_sn\":\"" + serial(ALIPAY_SERIAL) + "\"" : "";
        return Answer.text(
                200,
                "{\"" + method(request).replace('.', '_') + "_response\":" + text + certificate + ",\"sign\":\""
                        + TestKey.PROVIDER.sign(text) + "\"}");
    }

    private Map<String, String> noticeFields(Trade trade) {
        Map<String, String> fields = new HashMap<>(Map.of(
                "app_id",
                APP_ID,
                "seller_id",
                SELLER_ID,
                "charset",
                "utf-8",
                "version",
                "1.0",
                "notify_type",
                "trade_status_sync",
                "notify_id",
                random(32),
                "notify_time",
                China.TIME.format(now()),
                "subject",
                trade.description));
        describe(trade)
                .forEach(field -> fields.put(
                        field.getKey().replace("send_pay_date", "gmt_payment"),
                        field.getValue().toString()));
        return fields;
    }

    private static Notices.Message signed(Map<String, String> unsigned, TestKey key) {
        SortedMap<String, String> fields = new TreeMap<>(unsigned);
        fields.putAll(Map.of("sign", key.sign(joined(fields, UnaryOperator.identity())), "sign_type", "RSA2"));
        return new Notices.Message(
                Map.of("Content-Type", "application/x-www-form-urlencoded; charset=utf-8"),
                joined(fields, value -> URLEncoder.encode(value, UTF_8)),
                "success");
    }

    private static String joined(SortedMap<String, String> fields, UnaryOperator<String> encoding) {
        return fields.entrySet().stream()
                .filter(field -> !field.getValue().isEmpty())
                .map(field -> field.getKey() + "=" + encoding.apply(field.getValue()))
                .collect(Collectors.joining("&"));
    }

    private static String method(Request request) {
        return request.parameters().getOrDefault("method", "");
    }

    private static String certificate(TestKey key, int serial) {
        return key.certificate(ISSUER, BigInteger.valueOf(serial));
    }

    private static String serial(int number) {
        return China.digest("MD5", ISSUER + number);
    }
}
