package io.seckill.server.payment.wechat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seckill.model.Json;
import io.seckill.model.provider.ConnectionTest;
import io.seckill.model.provider.ConnectionTest.Finding;
import io.seckill.model.provider.PaymentMethod;
import io.seckill.model.provider.ProviderMode;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.payment.provider.Deadline;
import io.seckill.server.payment.provider.Device;
import io.seckill.server.payment.provider.Digests;
import io.seckill.server.payment.provider.Mainland;
import io.seckill.server.payment.provider.MainlandProvider;
import io.seckill.server.payment.provider.Notice;
import io.seckill.server.payment.provider.Opening;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.RefundTerms;
import io.seckill.server.payment.provider.Standing;
import io.seckill.server.payment.provider.Terms;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.payment.provider.Wire;
import io.seckill.server.platform.Futures;
import io.vertx.core.MultiMap;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * An attempt is an order at WeChat Pay. Version 3 of its API has no sandbox, so the mode is always live.
 *
 * @param signIn present if shoppers can pay inside WeChat
 */
record WeChatProvider(
        WeChatApi api,
        WeChatMerchant merchant,
        Optional<WeChatSignIn> signIn,
        boolean h5,
        String account,
        int callsPerSecond,
        InstantSource clock)
        implements MainlandProvider {
    private static final String TRADES = "/v3/pay/transactions/";
    private static final String REFUNDS = "/v3/refund/domestic/refunds";
    private static final String NO_ORDER = "ORDER_NOT_EXIST";
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ssxxx", Locale.ROOT).withZone(Mainland.ZONE);
    private static final Duration SHORTEST_LIFE = Duration.ofSeconds(90);

    /** As long as a QR code lasts. */
    private static final Duration LONGEST_LIFE = Duration.ofHours(2);

    /** The link lasts five minutes, and the shopper needs a moment to open it. */
    private static final Duration H5_LINK_LIFE = Duration.ofMinutes(4);

    private static final int MAX_DESCRIPTION_BYTES = 127;

    @Override
    public ProviderName name() {
        return ProviderName.WECHAT;
    }

    @Override
    public ProviderMode mode() {
        return ProviderMode.LIVE;
    }

    @Override
    public Set<Ability> abilities() {
        return Set.of(Ability.KEEPS_SHORT_DEADLINES);
    }

    @Override
    public Optional<PaymentMethod> method(String currency, Device device) {
        if (!currency.equals(Mainland.CURRENCY)) {
            return Optional.empty();
        }
        return switch (device) {
            case DESKTOP -> Optional.of(PaymentMethod.WECHAT_NATIVE);
            case PHONE -> Optional.of(h5 ? PaymentMethod.WECHAT_H5 : PaymentMethod.WECHAT_NATIVE);
            case INSIDE_WECHAT -> signIn.map(_ -> PaymentMethod.WECHAT_JSAPI);
        };
    }

    @Override
    public Instant deadline(Instant now, Instant wanted) {
        return Deadline.within(now, wanted, SHORTEST_LIFE, LONGEST_LIFE);
    }

    @Override
    public Optional<String> identifyPayerAt(PaymentMethod method, String returnUrl) {
        return signIn.filter(_ -> method == PaymentMethod.WECHAT_JSAPI).map(at -> at.page(returnUrl));
    }

    @Override
    public Outcome<String> payer(String code) {
        return signIn.map(at -> at.openId(code))
                .orElse(new Outcome.Refused<>("Paying inside WeChat needs the AppSecret"));
    }

    @Override
    public Outcome<Opening> start(Terms terms) {
        Instant now = clock.instant();
        // WeChat Pay would quietly give such an order another minute.
        if (!now.isBefore(terms.deadline())) {
            return new Outcome.Refused<>("The attempt's deadline has passed");
        }
        ObjectNode order = Json.MAPPER
                .createObjectNode()
                .put("appid", merchant.appId())
                .put("mchid", merchant.id())
                .put("out_trade_no", terms.attemptId())
                .put("description", Mainland.subject(terms, MAX_DESCRIPTION_BYTES))
                .put("time_expire", TIME.format(terms.deadline()))
                .put("notify_url", terms.noticeUrl());
        order.putObject("amount").put("total", terms.amountMinor()).put("currency", terms.currency());
        return switch (terms.method()) {
            case WECHAT_H5 -> {
                order.putObject("scene_info")
                        .put("payer_client_ip", terms.shopperIp())
                        .putObject("h5_info")
                        .put("type", "Wap");
                yield place("h5", order, "h5_url")
                        .map(url -> new Opening(
                                null,
                                new Opening.Redirect(
                                        url + "&redirect_url=" + URLEncoder.encode(terms.returnUrl(), UTF_8)),
                                Collections.min(List.of(terms.deadline(), now.plus(H5_LINK_LIFE)))));
            }
            case WECHAT_JSAPI -> {
                order.putObject("payer").put("openid", terms.payer());
                yield place("jsapi", order, "prepay_id")
                        .map(id -> new Opening(null, new Opening.InWeChat(merchant.launch(id, now)), terms.deadline()));
            }
            default ->
                place("native", order, "code_url")
                        .map(text -> new Opening(null, new Opening.QrCode(text), terms.deadline()));
        };
    }

    @Override
    public Outcome<Standing> ask(Terms terms) {
        Standing unpaid = Deadline.unpaid(terms, clock.instant());
        return api.get(queryPath(terms.attemptId()))
                .then(answer -> answer.failedWith(NO_ORDER)
                        ? new Outcome.Done<>(unpaid)
                        : answer.result().then(trade -> switch (trade.path("trade_state")
                                .asText()) {
                            case "SUCCESS", "REFUND" ->
                                isOurs(trade)
                                        ? new Outcome.Done<Standing>(
                                                new Standing.Paid(WeChatTransactions.charge(trade)))
                                        : new Outcome.Refused<>(
                                                "The order was paid to another merchant or application");
                            case "CLOSED", "REVOKED" -> new Outcome.Done<>(new Standing.Closed());
                            case "NOTPAY" -> new Outcome.Done<>(unpaid);
                            default -> new Outcome.Done<>(new Standing.Open());
                        }));
    }

    /** An order that does not exist has no link, and so nobody who could pay it. */
    @Override
    public Outcome<Standing> close(Terms terms) {
        return api.post(
                        TRADES + "out-trade-no/" + terms.attemptId() + "/close",
                        Json.MAPPER.createObjectNode().put("mchid", merchant.id()))
                .then(answer -> answer.succeeded() || answer.failedWith(NO_ORDER)
                        ? new Outcome.Done<>(new Standing.Closed())
                        : ask(terms));
    }

    @Override
    public Outcome<Transaction.Refund> refund(RefundTerms terms) {
        ObjectNode refund = Json.MAPPER
                .createObjectNode()
                .put("transaction_id", terms.chargeId())
                .put("out_refund_no", terms.refundId())
                .put("notify_url", terms.noticeUrl());
        refund.putObject("amount")
                .put("refund", terms.amountMinor())
                .put("total", terms.chargedMinor())
                .put("currency", terms.currency());
        return api.post(REFUNDS, refund).then(WeChatApi.Answer::result).map(WeChatTransactions::refund);
    }

    @Override
    public Outcome<Optional<Transaction.Refund>> findRefund(RefundTerms terms) {
        return api.get(REFUNDS + "/" + terms.refundId())
                .then(answer -> answer.failedWith("RESOURCE_NOT_EXISTS")
                        ? new Outcome.Done<>(Optional.empty())
                        : answer.result().map(refund -> Optional.of(WeChatTransactions.refund(refund))));
    }

    @Override
    public Notice read(MultiMap headers, byte[] body) {
        Outcome<String> verified = api.signatures().verify(headers, new String(body, UTF_8));
        return verified instanceof Outcome.Refused<String>(String reason)
                ? new Notice.Rejected(reason)
                : verified.map(text -> read(Wire.json(text))).orElse(Notice.Undecided::new);
    }

    @Override
    public Reply acknowledgement() {
        return new Reply(200, "application/json", "{}");
    }

    @Override
    public Outcome<List<Transaction>> bill(LocalDate day) {
        return api.get("/v3/bill/tradebill?bill_date=" + day + "&bill_type=ALL")
                .then(answer -> answer.failedWith("NO_STATEMENT_EXIST")
                        ? new Outcome.Done<>(List.of())
                        : answer.result().then(this::download));
    }

    /** Asks about an order that cannot exist, which WeChat Pay denies only to a merchant that it knows. */
    @Override
    public ConnectionTest test() {
        return api.unverified(queryPath("seckill_connection_test"))
                .map(this::judge)
                .then(test -> test.equals(ConnectionTest.PASSED) && signIn.isPresent()
                        ? signIn.get().test()
                        : new Outcome.Done<>(test))
                .orElse(reason -> new ConnectionTest(Finding.UNREACHABLE, reason));
    }

    private ConnectionTest judge(Wire.Answer http) {
        WeChatApi.Answer answer = WeChatApi.Answer.of(http);
        if (!answer.failedWith(NO_ORDER)) {
            return new ConnectionTest(
                    answer.status() == 401 ? Finding.KEY_REFUSED : Finding.NOT_PERMITTED, answer.reason());
        }
        return !http.headers().contains(WeChatSignatures.HEADER)
                ? ConnectionTest.PASSED
                : api.signatures()
                        .verify(http.headers(), http.body().toString())
                        .map(_ -> ConnectionTest.PASSED)
                        .orElse(reason -> new ConnectionTest(Finding.ANSWER_UNVERIFIED, reason));
    }

    private Notice read(JsonNode notice) {
        Optional<JsonNode> decrypted = merchant.decrypt(notice.path("resource")).map(Wire::json);
        if (decrypted.isEmpty()) {
            return new Notice.Rejected("The notice cannot be decrypted with the APIv3 key that was entered");
        }
        JsonNode content = decrypted.get();
        boolean aboutRefund = notice.path("event_type").asText().startsWith("REFUND.");
        if (!aboutRefund && !content.path("trade_state").asText().equals("SUCCESS")) {
            return new Notice.NotOurs();
        }
        if (!isOurs(content)) {
            return new Notice.Rejected(
                    "The notice is for another merchant or application than was entered for WeChat Pay");
        }
        return new Notice.Reports(
                aboutRefund ? WeChatTransactions.refund(content) : WeChatTransactions.charge(content));
    }

    /** A refund names no application. */
    private boolean isOurs(JsonNode content) {
        return content.path("mchid").asText().equals(merchant.id())
                && content.path("appid").asText(merchant.appId()).equals(merchant.appId());
    }

    private Outcome<String> place(String kind, JsonNode order, String field) {
        return api.post(TRADES + kind, order)
                .then(WeChatApi.Answer::result)
                .map(answer -> answer.path(field).asText());
    }

    /** The file is not signed, but the answer that has its hash is. */
    private Outcome<List<Transaction>> download(JsonNode bill) {
        return api.unverified(bill.path("download_url").asText().replaceFirst("^https?://[^/]+", ""))
                .then(file -> Futures.aside(() -> Digests.hex(
                                        "SHA-1", file.body().getBytes())
                                .equalsIgnoreCase(bill.path("hash_value").asText())
                        ? WeChatTransactions.bill(file.body().toString())
                        : new Outcome.Unknown<>("WeChat Pay's bill does not match its hash")));
    }

    private String queryPath(String attemptId) {
        return TRADES + "out-trade-no/" + attemptId + "?mchid=" + merchant.id();
    }
}
