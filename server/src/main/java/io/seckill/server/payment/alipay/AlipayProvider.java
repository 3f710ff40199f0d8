package io.seckill.server.payment.alipay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.provider.ConnectionTest;
import io.seckill.model.provider.ConnectionTest.Finding;
import io.seckill.model.provider.PaymentMethod;
import io.seckill.model.provider.ProviderMode;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.payment.provider.Deadline;
import io.seckill.server.payment.provider.Device;
import io.seckill.server.payment.provider.Mainland;
import io.seckill.server.payment.provider.MainlandProvider;
import io.seckill.server.payment.provider.Notice;
import io.seckill.server.payment.provider.Opening;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.RefundTerms;
import io.seckill.server.payment.provider.Rsa;
import io.seckill.server.payment.provider.Standing;
import io.seckill.server.payment.provider.Terms;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.payment.provider.Transaction.RefundState;
import io.seckill.server.platform.Futures;
import io.vertx.core.MultiMap;
import java.net.URLDecoder;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An attempt is a signed link. Alipay learns of it only when the shopper signs in, so until then it cannot be closed. */
record AlipayProvider(AlipayGateway gateway, String account, ProviderMode mode, int callsPerSecond)
        implements MainlandProvider {
    private static final String QUERY = "alipay.trade.query";
    private static final String NO_TRADE = "ACQ.TRADE_NOT_EXIST";
    private static final Set<String> PAID = Set.of("TRADE_SUCCESS", "TRADE_FINISHED");
    private static final Duration SHORTEST_LIFE = Duration.ofSeconds(90);
    private static final Duration LONGEST_LIFE = Duration.ofMinutes(15);
    private static final int MAX_SUBJECT_BYTES = 128;

    @Override
    public ProviderName name() {
        return ProviderName.ALIPAY;
    }

    @Override
    public InstantSource clock() {
        return gateway.clock();
    }

    @Override
    public Set<Ability> abilities() {
        return Set.of(Ability.KEEPS_SHORT_DEADLINES, Ability.STARTS_WITHOUT_CALL);
    }

    @Override
    public Optional<PaymentMethod> method(String currency, Device device) {
        return !currency.equals(Mainland.CURRENCY) || device == Device.INSIDE_WECHAT
                ? Optional.empty()
                : Optional.of(device == Device.PHONE ? PaymentMethod.ALIPAY_MOBILE_WEB : PaymentMethod.ALIPAY_PAGE);
    }

    /** Short even under a long hold, since an unopened link stays payable to the end. */
    @Override
    public Instant deadline(Instant now, Instant wanted) {
        return Deadline.within(now, wanted, SHORTEST_LIFE, LONGEST_LIFE);
    }

    @Override
    public Outcome<Opening> start(Terms terms) {
        if (!terms.currency().equals(Mainland.CURRENCY)) {
            return new Outcome.Refused<>("Alipay takes only " + Mainland.CURRENCY);
        }
        boolean mobile = terms.method() == PaymentMethod.ALIPAY_MOBILE_WEB;
        Map<String, String> content = new HashMap<>(Map.of(
                "out_trade_no", terms.attemptId(),
                "total_amount", Mainland.yuan(terms.amountMinor()),
                "subject", Mainland.subject(terms, MAX_SUBJECT_BYTES),
                "product_code", mobile ? "QUICK_WAP_WAY" : "FAST_INSTANT_TRADE_PAY",
                "time_expire", AlipayGateway.TIME.format(terms.deadline())));
        if (mobile) {
            content.put("quit_url", terms.returnUrl());
        }
        String link = gateway.link(
                mobile ? "alipay.trade.wap.pay" : "alipay.trade.page.pay",
                content,
                Map.of("return_url", terms.returnUrl(), "notify_url", terms.noticeUrl()));
        return new Outcome.Done<>(new Opening(null, new Opening.Redirect(link), terms.deadline()));
    }

    @Override
    public Outcome<Standing> ask(Terms terms) {
        return gateway.call(QUERY, Map.of("out_trade_no", terms.attemptId())).then(answer -> {
            if (!answer.succeeded()) {
                return answer.failedWith(NO_TRADE) ? unopened(terms) : answer.refusal();
            }
            boolean closed = answer.text("trade_status").equals("TRADE_CLOSED");
            // A trade that was paid and then refunded in full is called closed, too.
            if (PAID.contains(answer.text("trade_status"))
                    || (closed && !answer.text("send_pay_date").isEmpty())) {
                return new Outcome.Done<>(new Standing.Paid(charge(answer::text)));
            }
            return new Outcome.Done<>(closed ? new Standing.Closed() : new Standing.Open());
        });
    }

    @Override
    public Outcome<Standing> close(Terms terms) {
        return gateway.call("alipay.trade.close", Map.of("out_trade_no", terms.attemptId()))
                .then(answer -> answer.succeeded()
                        ? new Outcome.Done<>(new Standing.Closed())
                        : answer.failedWith(NO_TRADE) ? unopened(terms) : ask(terms));
    }

    /** A success alone does not say that money moved, in this call or in an earlier one. */
    @Override
    public Outcome<Transaction.Refund> refund(RefundTerms terms) {
        Function<RefundState, Transaction.Refund> asAsked =
                state -> refund(terms.chargeId(), terms.refundId(), terms.amountMinor(), state);
        return gateway.call(
                        "alipay.trade.refund",
                        Map.of(
                                "trade_no",
                                terms.chargeId(),
                                "out_request_no",
                                terms.refundId(),
                                "refund_amount",
                                Mainland.yuan(terms.amountMinor())))
                .then(answer -> {
                    if (!answer.succeeded()) {
                        return answer.refusal();
                    }
                    return new Outcome.Done<>(
                            answer.text("fund_change").equals("Y")
                                    ? asAsked.apply(RefundState.DONE)
                                    : findRefund(terms)
                                            .orElse(_ -> Optional.empty())
                                            .orElse(asAsked.apply(RefundState.PENDING)));
                });
    }

    @Override
    public Outcome<Optional<Transaction.Refund>> findRefund(RefundTerms terms) {
        return findRefund(terms.chargeId(), terms.refundId());
    }

    @Override
    public Notice read(MultiMap headers, byte[] body) {
        Map<String, String> fields = form(new String(body, UTF_8));
        String signature = requireNonNullElse(fields.remove("sign"), "");
        fields.remove("sign_type");
        if (!Rsa.verifies(gateway.keys().alipays(), AlipayCredentials.joined(fields, Function.identity()), signature)) {
            return new Notice.Rejected(
                    "The signature does not match the key or certificate that was entered for Alipay");
        }
        Function<String, String> field = name -> fields.getOrDefault(name, "");
        if (field.apply("trade_status").isEmpty()) {
            return new Notice.NotOurs();
        }
        if (!field.apply("app_id").equals(gateway.keys().appId())
                || !field.apply("seller_id").equals(gateway.keys().sellerId())) {
            return new Notice.Rejected("The notice is for another application or seller than was entered for Alipay");
        }
        if (!field.apply("out_biz_no").isEmpty()) {
            // The notice has only the sum of all the trade's refunds.
            return findRefund(field.apply("trade_no"), field.apply("out_biz_no"))
                    .map(found -> found.<Notice>map(Notice.Reports::new)
                            .orElse(new Notice.Undecided("Alipay does not show the refund yet")))
                    .orElse(Notice.Undecided::new);
        }
        boolean aboutRefund = fields.containsKey("gmt_refund") || fields.containsKey("refund_fee");
        return !aboutRefund && PAID.contains(field.apply("trade_status"))
                ? new Notice.Reports(charge(field))
                : new Notice.NotOurs();
    }

    @Override
    public Reply acknowledgement() {
        return new Reply(200, "text/plain", "success");
    }

    @Override
    public Outcome<List<Transaction>> bill(LocalDate day) {
        return gateway.call(
                        "alipay.data.dataservice.bill.downloadurl.query",
                        Map.of("bill_type", "trade", "bill_date", day.toString()))
                .then(answer -> {
                    if (answer.succeeded()) {
                        return gateway.download(answer.text("bill_download_url"))
                                .then(file -> Futures.aside(
                                        () -> AlipayBill.read(file.body().getBytes())));
                    }
                    return Stream.of("isp.bill_not_exist", "BILL_NOT_EXIST", "NO_BILL_DATA")
                                    .anyMatch(answer::failedWith)
                            ? new Outcome.Done<>(List.of())
                            : answer.refusal();
                });
    }

    /** Asks about a trade that cannot exist, which takes both sides' signatures to deny. */
    @Override
    public ConnectionTest test() {
        return gateway.send(QUERY, Map.of("out_trade_no", "seckill_connection_test"))
                .map(answer -> {
                    if (!answer.failedWith(NO_TRADE)) {
                        return new ConnectionTest(
                                answer.text("code").matches("4000[12]") ? Finding.KEY_REFUSED : Finding.NOT_PERMITTED,
                                answer.reason());
                    }
                    return answer.verified()
                            ? ConnectionTest.PASSED
                            : new ConnectionTest(
                                    Finding.ANSWER_UNVERIFIED,
                                    "Alipay signs with another key than the public key or certificate that was entered for it");
                })
                .orElse(reason -> new ConnectionTest(Finding.UNREACHABLE, reason));
    }

    /** Alipay has no id of its own for a refund. */
    static Transaction.Refund refund(String chargeId, String requestNumber, long fen, RefundState state) {
        return new Transaction.Refund(chargeId, requestNumber, requestNumber, fen, Mainland.CURRENCY, state, "");
    }

    private Outcome<Optional<Transaction.Refund>> findRefund(String chargeId, String requestNumber) {
        return gateway.call(
                        "alipay.trade.fastpay.refund.query",
                        Map.of("trade_no", chargeId, "out_request_no", requestNumber))
                .then(answer -> {
                    if (!answer.succeeded()) {
                        return answer.refusal();
                    }
                    return new Outcome.Done<>(
                            answer.text("refund_status").equals("REFUND_SUCCESS")
                                    ? Optional.of(refund(
                                            chargeId,
                                            requestNumber,
                                            Mainland.fen(answer.text("refund_amount")),
                                            RefundState.DONE))
                                    : Optional.empty());
                });
    }

    private Outcome<Standing> unopened(Terms terms) {
        return new Outcome.Done<>(Deadline.unpaid(terms, clock().instant()));
    }

    private static Transaction.Charge charge(Function<String, String> field) {
        String currency = field.apply("trans_currency");
        return new Transaction.Charge(
                field.apply("trade_no"),
                field.apply("out_trade_no"),
                Mainland.fen(field.apply("total_amount")),
                currency.isEmpty() ? Mainland.CURRENCY : currency);
    }

    /** Empty for what is no form, or names a field twice. */
    private static Map<String, String> form(String body) {
        try {
            return Arrays.stream(body.split("&", -1))
                    .map(pair -> pair.split("=", 2))
                    .filter(pair -> pair.length == 2 && !pair[1].isEmpty())
                    .collect(Collectors.toMap(
                            pair -> pair[0],
                            pair -> URLDecoder.decode(pair[1], UTF_8),
                            (_, _) -> {
                                throw new IllegalArgumentException();
                            },
                            HashMap::new));
        } catch (IllegalArgumentException e) {
            return new HashMap<>();
        }
    }
}
