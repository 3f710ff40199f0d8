package io.seckill.server.payment.stripe;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.provider.PaymentMethod;
import io.seckill.model.provider.ProviderMode;
import io.seckill.model.provider.StripeKeys;
import io.seckill.server.payment.contract.ProviderContract;
import io.seckill.server.payment.provider.Notice;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.RefundTerms;
import io.seckill.server.payment.provider.Terms;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.payment.provider.Transaction.DisputeState;
import io.seckill.server.payment.provider.Transaction.RefundState;
import io.seckill.standin.payment.Notices;
import io.seckill.standin.stripe.StripeStandIn;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The SDK parses every answer and checks every signature here, and so holds the stand-in to Stripe's formats. */
class StripeTest extends ProviderContract<StripeStandIn, StripeKeys> {
    StripeTest() {
        super(
                StripeStandIn::start,
                (wire, stripe) -> new StripeConnector(wire, Optional.of(stripe.url()), stripe::now));
    }

    @Override
    protected JsonObject strangeKeys() {
        return JsonObject.of("secretKey", "sk_test_stranger");
    }

    @ParameterizedTest
    @CsvSource({
        "EUR,1250,1250",
        "JPY,1250,1250",
        "HUF,125000,125000",
        "ISK,1250,125000",
        "UGX,5000,500000",
        "MGA,500000,5000",
        "KWD,5120,5120"
    })
    void amountsAreSentInStripesUnitsAndComeBackInOurs(String currency, long minor, long atStripe) {
        standIn.pay(way(done(provider.start(terms(PaymentMethod.STRIPE_CHECKOUT, minor, currency, null)))));
        Transaction.Charge charge = (Transaction.Charge) reported().getFirst();

        assertThat(charge.amountMinor()).isEqualTo(minor);
        assertThat(done(provider.refund(refund(charge, minor))).amountMinor()).isEqualTo(minor);
        assertThat(standIn.books().getLast()).extracting("amount", "refunded").containsExactly(atStripe, atStripe);
    }

    @ParameterizedTest
    @CsvSource({"KWD,5124,steps of 10", "MGA,500050,steps of 100", "GBP,29,outside the limits"})
    void anAmountThatStripeCannotTakeIsRefusedAndNeverRounded(String currency, long minor, String reason) {
        Terms terms = terms(PaymentMethod.STRIPE_CHECKOUT, minor, currency, null);

        assertThat(provider.start(terms))
                .isInstanceOf(Outcome.Refused.class)
                .asString()
                .contains(reason);
        assertThat(done(provider.close(terms))).isEqualTo(CLOSED);
        assertThat(provider.smallestChargeMinor("GBP")).hasValue(30);
    }

    @Test
    void aSessionWhoseStartWasNotAnsweredIsStillClosed() {
        Terms terms = terms();
        standIn.faults().loseAnswers(1);
        assertThat(provider.start(terms)).isInstanceOf(Outcome.Unknown.class);
        assertThat(standIn.payable()).contains(terms.attemptId());

        assertThat(done(provider.close(terms))).isEqualTo(CLOSED);
        assertThat(standIn.payable()).doesNotContain(terms.attemptId());
    }

    @Test
    void aRefundCanFailAfterItSucceededAndIsFoundWhenItsKeyIsForgotten() {
        RefundTerms terms = refund(paid(), 100);
        done(provider.refund(terms));
        standIn.failRefund(terms.chargeId());
        standIn.forgetIdempotencyKeys();

        assertThat(reported())
                .map(refund -> ((Transaction.Refund) refund).state())
                .containsExactly(RefundState.PENDING, RefundState.DONE, RefundState.FAILED);
        assertThat(done(provider.findRefund(terms)).orElseThrow().failure()).isEqualTo("expired_or_canceled_card");
    }

    @Test
    void aDisputeIsReportedAndListedAndBlocksRefunds() {
        Transaction.Charge charge = paid();
        standIn.openDispute(charge.chargeId());
        assertThat(provider.refund(refund(charge, 1))).isInstanceOf(Outcome.Refused.class);
        standIn.closeDispute(charge.chargeId(), false);

        List<Transaction> reports = reported();
        assertThat(reports)
                .map(dispute -> ((Transaction.Dispute) dispute).state())
                .containsExactly(DisputeState.OPEN, DisputeState.LOST);
        assertThat(list(today())).contains(reports.getLast());
    }

    @Test
    void onlyAFreshPaidSessionOfThisShopAccountAndModeIsAPayment() {
        standIn.pay(way(done(provider.start(terms()))));
        Notices.Message real = standIn.notices().take().getFirst();
        Function<Consumer<JsonObject>, Notice> altered = change -> {
            JsonObject event = new JsonObject(real.body());
            change.accept(event);
            return read(standIn.signed(event));
        };

        assertThat(altered.apply(event -> event.put("api_version", "2020-08-27")))
                .isInstanceOf(Notice.Reports.class);
        assertThat(altered.apply(event -> event.put("livemode", true))).isInstanceOf(Notice.Rejected.class);
        assertThat(List.of(
                        altered.apply(event -> event.put("account", "acct_other")),
                        altered.apply(event -> event.put("type", "customer.created")),
                        altered.apply(event -> session(event).put("payment_status", "unpaid")),
                        altered.apply(event -> session(event).put("metadata", JsonObject.of()))))
                .containsOnly(new Notice.NotOurs());
        standIn.skip(Duration.ofSeconds(302));
        assertThat(read(real)).isInstanceOf(Notice.Rejected.class);
    }

    @Test
    void aBadKeyIsNamedAndNeverQuoted() {
        assertKeysRefused(JsonObject.of("secretKey", "pk_test_123"), "secretKey is the publishable key");
        assertKeysRefused(JsonObject.of("webhookSecret", "we_123"), "webhookSecret must be");
        assertKeysRefused(strangeKeys(), "secretKey is not accepted. Stripe: Invalid API Key provided: (the key)");
        assertThat(connect(JsonObject.of("secretKey", "rk_live_123")).mode()).isEqualTo(ProviderMode.LIVE);
        assertThat(provider.mode()).isEqualTo(ProviderMode.TEST);
    }

    private static JsonObject session(JsonObject event) {
        return event.getJsonObject("data").getJsonObject("object");
    }
}
