package io.seckill.server.payment.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.model.Json;
import io.seckill.model.provider.ConnectionTest;
import io.seckill.model.provider.PaymentMethod;
import io.seckill.model.provider.WeChatLaunch;
import io.seckill.server.payment.provider.Connector;
import io.seckill.server.payment.provider.Device;
import io.seckill.server.payment.provider.Notice;
import io.seckill.server.payment.provider.Opening;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.RefundTerms;
import io.seckill.server.payment.provider.Standing;
import io.seckill.server.payment.provider.Terms;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.payment.provider.Transaction.RefundState;
import io.seckill.server.payment.provider.Wire;
import io.seckill.server.platform.Refusal;
import io.seckill.server.token.Secrets;
import io.seckill.standin.payment.Notices;
import io.seckill.standin.payment.StandIn;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What every provider must do, each against its stand-in. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class ProviderContract<S extends StandIn, K extends Record> {
    protected static final long TOTAL = 12_345;
    protected static final String NOTICE_URL = "https://shop.example/api/payment-notices/any";
    protected static final Standing OPEN = new Standing.Open();
    protected static final Standing CLOSED = new Standing.Closed();

    protected final Vertx vertx = Vertx.vertx();
    protected final Wire wire = new Wire(vertx);
    protected final S standIn;
    protected final Connector<K> connector;
    protected final Provider provider;

    protected ProviderContract(Function<Vertx, S> start, BiFunction<Wire, S, Connector<K>> connect) {
        standIn = start.apply(vertx);
        connector = connect.apply(wire, standIn);
        K keys = Json.read(standIn.keys().encode(), connector.keysType());
        provider = connector.connect(keys, connector.identify(keys));
    }

    /** Well-formed keys that the provider does not know. */
    protected abstract JsonObject strangeKeys();

    @BeforeEach
    final void calm() {
        standIn.faults().clear();
        standIn.faults().allow(10_000);
        standIn.notices().are(Notices.Fate.HELD);
        standIn.notices().take();
    }

    @AfterAll
    final void stop() {
        standIn.close();
        vertx.close().await();
    }

    @Test
    final void askingAndTheNoticeAgreeOnAPayment() {
        Terms terms = terms();
        Opening opening = done(provider.start(terms));
        terms = terms.withReference(opening.reference());
        assertThat(done(provider.ask(terms))).isEqualTo(OPEN);

        assertThat(standIn.pay(way(opening))).isTrue();

        Transaction.Charge charge =
                new Transaction.Charge(standIn.books().getLast().chargeId(), terms.attemptId(), TOTAL, "CNY");
        assertThat(done(provider.ask(terms))).isEqualTo(new Standing.Paid(charge));
        assertThat(reported()).containsExactly(charge);
        assertThat(done(provider.close(terms))).isEqualTo(new Standing.Paid(charge));
    }

    @Test
    final void startingTwiceAllowsOnePayment() {
        Terms terms = terms();
        Opening first = done(provider.start(terms));
        Opening second = done(provider.start(terms));

        assertThat(standIn.pay(way(second))).isTrue();
        assertThat(standIn.pay(way(first))).isFalse();
    }

    @Test
    final void anAttemptIsCalledClosedOnlyOnceItCannotBePaid() {
        Terms terms = terms();
        Opening opening = done(provider.start(terms));
        terms = terms.withReference(opening.reference());

        if (done(provider.close(terms)).equals(OPEN)) {
            assertThat(provider.abilities()).doesNotContain(Provider.Ability.CLOSES_AT_ONCE);
            standIn.skip(Duration.between(standIn.now(), terms.deadline()).plusMinutes(2));
        }

        assertThat(done(provider.close(terms))).isEqualTo(CLOSED);
        assertThat(done(provider.ask(terms))).isEqualTo(CLOSED);
        assertThat(standIn.pay(way(opening))).isFalse();
    }

    @Test
    final void anAttemptEndsAtItsDeadlineWhetherOrNotItsStartArrived() {
        Terms started = terms();
        Terms neverSent = terms();
        Opening opening = done(provider.start(started));

        standIn.skip(Duration.between(standIn.now(), started.deadline()).plusMinutes(2));

        assertThat(standIn.pay(way(opening))).isFalse();
        assertThat(done(provider.close(started.withReference(opening.reference()))))
                .isEqualTo(CLOSED);
        assertThat(done(provider.close(neverSent))).isEqualTo(CLOSED);
    }

    @Test
    final void aPaymentIsFoundByTheAttemptsTermsAlone() {
        Terms terms = terms();
        standIn.pay(way(done(provider.start(terms))));

        assertThat(done(provider.ask(terms))).isInstanceOf(Standing.Paid.class);
    }

    @Test
    final void aWrongSumIsReportedAsItWasPaid() {
        Terms terms = terms();
        standIn.payWrongly(way(done(provider.start(terms))), 1, "USD");

        Transaction.Charge charge =
                new Transaction.Charge(standIn.books().getLast().chargeId(), terms.attemptId(), 1, "USD");
        assertThat(reported()).containsExactly(charge);
        assertThat(done(provider.ask(terms))).isEqualTo(new Standing.Paid(charge));
    }

    @Test
    final void forgedAlteredAndEmptyNoticesAreRejected() {
        String way = way(done(provider.start(terms())));
        standIn.forgeNotice(way);
        standIn.pay(way);
        List<Notices.Message> sent = standIn.notices().take();
        Notices.Message real = sent.getLast();

        assertThat(List.of(
                        read(sent.getFirst()),
                        read(new Notices.Message(real.headers(), real.body().replaceFirst("[1-8]", "9"), "")),
                        read(new Notices.Message(real.headers(), "%zz={", "")),
                        read(new Notices.Message(Map.of(), "", ""))))
                .hasOnlyElementsOfType(Notice.Rejected.class);
        assertThat(read(real)).isInstanceOf(Notice.Reports.class);
        assertThat(real.acknowledgement()).isIn("", provider.acknowledgement().body());
    }

    @Test
    final void aRefundWhoseAnswerWasLostIsFoundAndNeverMadeTwice() {
        Transaction.Charge charge = paid();
        RefundTerms terms = refund(charge, 345);
        assertThat(done(provider.findRefund(terms))).isEmpty();

        standIn.faults().loseAnswers(1);
        assertThat(provider.refund(terms)).isInstanceOf(Outcome.Unknown.class);

        Transaction.Refund found = done(provider.findRefund(terms)).orElseThrow();
        assertThat(found)
                .isEqualTo(new Transaction.Refund(
                        charge.chargeId(), found.reference(), terms.refundId(), 345, "CNY", RefundState.DONE, ""));
        assertThat(done(provider.refund(terms)).reference()).isEqualTo(found.reference());
        assertThat(standIn.books().getLast().refunded()).isEqualTo(345);
        assertThat(reported()).endsWith(found);
    }

    @Test
    final void noMoreIsRefundedThanWasPaid() {
        Transaction.Charge charge = paid();
        done(provider.refund(refund(charge, TOTAL - 1)));

        assertThat(provider.refund(refund(charge, 2))).isInstanceOf(Outcome.Refused.class);
        assertThat(done(provider.refund(refund(charge, 1))).amountMinor()).isEqualTo(1);
        assertThat(standIn.books().getLast().refunded()).isEqualTo(TOTAL);
    }

    @Test
    final void aRefundIsDoneOnlyWhenTheProviderSaysSo() {
        RefundTerms terms = refund(paid(), TOTAL);
        standIn.faults().holdRefunds(true);

        assertThat(done(provider.refund(terms)).state()).isEqualTo(RefundState.PENDING);
        assertThat(done(provider.findRefund(terms)).filter(refund -> refund.state() == RefundState.DONE))
                .isEmpty();
        standIn.finishRefunds();
        assertThat(done(provider.findRefund(terms)).orElseThrow().state()).isEqualTo(RefundState.DONE);
    }

    @Test
    final void refundsFromTheDashboardAreReportedOneByOne() {
        Transaction.Charge charge = paid();
        standIn.refundFromDashboard(charge.chargeId(), 100);
        standIn.refundFromDashboard(charge.chargeId(), 250);

        assertThat(reported())
                .allMatch(refund -> refund.chargeId().equals(charge.chargeId()))
                .map(refund -> ((Transaction.Refund) refund).amountMinor())
                .containsExactly(100L, 250L);
    }

    @Test
    final void aDaysListSaysWhatTheNoticesSaid() {
        standIn.skip(
                Duration.between(standIn.now(), today().plusDays(1).atTime(1, 0).toInstant(provider.dayZone())));
        LocalDate day = today();
        Transaction.Charge charge = paid();
        RefundTerms terms = refund(charge, 45);
        done(provider.refund(terms));
        Transaction.Refund refund = done(provider.findRefund(terms)).orElseThrow();
        done(provider.start(terms()));
        standIn.notices().are(Notices.Fate.LOST);
        // More than a page, and newer than ours.
        List<String> foreign = IntStream.range(0, 101)
                .mapToObj(_ -> standIn.foreignPayment(500, "CNY"))
                .toList();
        standIn.skip(Duration.ofHours(34));
        paid();

        assertThat(list(day))
                .filteredOn(line -> !foreign.contains(line.chargeId()))
                .containsExactlyInAnyOrder(charge, refund);
        assertThat(list(day.minusDays(30))).isEmpty();
    }

    @Test
    final void anOutageIsUnknownAndALimitIsSlowDown() {
        Terms terms = terms();
        Terms started = terms.withReference(done(provider.start(terms)).reference());

        standIn.faults().down(true);
        assertThat(provider.close(started)).isInstanceOf(Outcome.Unknown.class);
        assertThat(provider.test().finding()).isEqualTo(ConnectionTest.Finding.UNREACHABLE);

        standIn.faults().down(false);
        standIn.faults().allow(0);
        long before = standIn.faults().tooManyRequests();
        assertThat(provider.close(started)).isInstanceOf(Outcome.SlowDown.class);
        assertThat(standIn.faults().tooManyRequests()).isEqualTo(before + 1);
    }

    @Test
    final void theConnectionTestTellsGoodKeysFromStrangeOnes() {
        Provider stranger = connect(strangeKeys());

        assertThat(provider.test()).isEqualTo(ConnectionTest.PASSED);
        assertThat(stranger.test().finding()).isEqualTo(ConnectionTest.Finding.KEY_REFUSED);
        assertThat(stranger.refund(refund(paid(), 1))).isNotInstanceOf(Outcome.Done.class);
    }

    /** The stand-in's keys with some fields replaced. */
    protected final K keys(JsonObject changes) {
        return Json.read(standIn.keys().mergeIn(changes).encode(), connector.keysType());
    }

    protected final Provider connect(JsonObject changes) {
        return connector.connect(keys(changes), provider.account());
    }

    protected final void assertKeysRefused(JsonObject changes, String message) {
        assertThatThrownBy(() -> connector.identify(keys(changes)))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(message);
    }

    protected final Terms terms() {
        return terms(provider.method("CNY", Device.DESKTOP).orElseThrow(), TOTAL, "CNY", null);
    }

    protected final Terms terms(PaymentMethod method, long amountMinor, String currency, @Nullable String payer) {
        return new Terms(
                newId("a_"),
                method,
                amountMinor,
                currency,
                "球鞋 \"A&B=C\", 50% + <b>\n😀".repeat(20),
                provider.deadline(standIn.now(), standIn.now().plusSeconds(300)),
                "https://shop.example/orders/1?a=b&c=d",
                NOTICE_URL,
                "203.0.113.7",
                payer,
                null);
    }

    /** Its notice is dropped. */
    protected final Transaction.Charge paid() {
        Terms terms = terms();
        standIn.pay(way(done(provider.start(terms))));
        standIn.notices().take();
        return new Transaction.Charge(standIn.books().getLast().chargeId(), terms.attemptId(), TOTAL, "CNY");
    }

    protected static RefundTerms refund(Transaction.Charge charge, long amountMinor) {
        return new RefundTerms(
                newId("f_"), charge.chargeId(), charge.amountMinor(), amountMinor, charge.currency(), NOTICE_URL);
    }

    /** What the held notices say. */
    protected final List<Transaction> reported() {
        return standIn.notices().take().stream()
                .map(notice -> ((Notice.Reports) read(notice)).transaction())
                .toList();
    }

    protected final Notice read(Notices.Message notice) {
        return read(provider, notice);
    }

    protected static Notice read(Provider reader, Notices.Message notice) {
        return reader.read(
                MultiMap.caseInsensitiveMultiMap().addAll(notice.headers()),
                notice.body().getBytes(UTF_8));
    }

    protected final LocalDate today() {
        return LocalDate.ofInstant(standIn.now(), provider.dayZone());
    }

    protected final List<Transaction> list(LocalDate day) {
        List<Transaction> all = new ArrayList<>();
        String cursor = null;
        do {
            Provider.Listing page = done(provider.transactions(day, cursor));
            all.addAll(page.transactions());
            cursor = page.next();
        } while (cursor != null);
        return all;
    }

    protected static String way(Opening opening) {
        return switch (opening.way()) {
            case Opening.Redirect(String url) -> url;
            case Opening.QrCode(String text) -> text;
            case Opening.InWeChat(WeChatLaunch launch) -> launch.prepay();
        };
    }

    protected static <T> T done(Outcome<T> outcome) {
        return outcome.orElse(_ -> {
            throw new AssertionError(outcome);
        });
    }

    private static String newId(String prefix) {
        return prefix + HexFormat.of().toHexDigits(Secrets.RANDOM.nextLong());
    }
}
