package io.seckill.server.payment.stripe;

import com.stripe.exception.IdempotencyException;
import com.stripe.exception.StripeException;
import com.stripe.model.checkout.Session;
import com.stripe.net.RequestOptions;
import com.stripe.param.RefundCreateParams;
import com.stripe.param.RefundListParams;
import com.stripe.param.checkout.SessionCreateParams;
import com.stripe.param.checkout.SessionCreateParams.LineItem;
import io.seckill.model.Json;
import io.seckill.model.provider.ConnectionTest;
import io.seckill.model.provider.PaymentMethod;
import io.seckill.model.provider.ProviderMode;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.payment.provider.Deadline;
import io.seckill.server.payment.provider.Device;
import io.seckill.server.payment.provider.Notice;
import io.seckill.server.payment.provider.Opening;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.RefundTerms;
import io.seckill.server.payment.provider.Standing;
import io.seckill.server.payment.provider.Terms;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.sale.Listing;
import io.vertx.core.MultiMap;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An attempt is a Checkout Session. */
record StripeProvider(
        StripeApi api,
        StripeNotices notices,
        String account,
        ProviderMode mode,
        int callsPerSecond,
        InstantSource clock)
        implements Provider {
    /** Stripe wants 30 minutes from when the call reaches it, which may be after a few tries. */
    private static final Duration SHORTEST_LIFE = Duration.ofMinutes(35);

    private static final Duration LONGEST_LIFE = Duration.ofHours(23);
    private static final int MAX_NAME_BYTES = 250;

    @Override
    public ProviderName name() {
        return ProviderName.STRIPE;
    }

    @Override
    public Set<Ability> abilities() {
        return Set.of(Ability.CLOSES_AT_ONCE, Ability.REPORTS_DISPUTES);
    }

    @Override
    public Optional<PaymentMethod> method(String currency, Device device) {
        return Optional.of(PaymentMethod.STRIPE_CHECKOUT);
    }

    @Override
    public OptionalLong smallestChargeMinor(String currency) {
        return OptionalLong.of(StripeAmounts.smallestMinor(currency));
    }

    @Override
    public Instant deadline(Instant now, Instant wanted) {
        return Deadline.within(now, wanted, SHORTEST_LIFE, LONGEST_LIFE);
    }

    @Override
    public Outcome<Opening> start(Terms terms) {
        return StripeAmounts.toStripe(terms.amountMinor(), terms.currency())
                .then(amount -> api.call(create(terms, amount)))
                .map(session -> new Opening(session.getId(), new Opening.Redirect(session.getUrl()), terms.deadline()));
    }

    @Override
    public Outcome<Standing> ask(Terms terms) {
        return aboutSession(terms, this::fetch);
    }

    /** Stripe refuses to expire a session that is paid or has expired, without saying which. */
    @Override
    public Outcome<Standing> close(Terms terms) {
        return aboutSession(
                terms,
                id -> api.call(
                        client -> StripeTransactions.standing(
                                client.v1().checkout().sessions().expire(id)),
                        _ -> fetch(id)));
    }

    @Override
    public Outcome<Transaction.Refund> refund(RefundTerms terms) {
        return StripeAmounts.toStripe(terms.amountMinor(), terms.currency())
                .then(amount -> api.call(client -> client.v1()
                        .refunds()
                        .create(
                                RefundCreateParams.builder()
                                        .setPaymentIntent(terms.chargeId())
                                        .setAmount(amount)
                                        .putMetadata(StripeTransactions.REFUND, terms.refundId())
                                        .build(),
                                once(terms.refundId()))))
                .map(StripeTransactions::refund);
    }

    @Override
    public Outcome<Optional<Transaction.Refund>> findRefund(RefundTerms terms) {
        return api.call(client -> client.v1()
                        .refunds()
                        .list(RefundListParams.builder()
                                .setPaymentIntent(terms.chargeId())
                                .setLimit(StripeDay.PAGE_SIZE)
                                .build()))
                .then(page -> {
                    Optional<Transaction.Refund> found = page.getData().stream()
                            .map(StripeTransactions::refund)
                            .filter(refund -> terms.refundId().equals(refund.refundId()))
                            .findFirst();
                    return found.isEmpty() && page.getHasMore()
                            ? new Outcome.Refused<>(
                                    "The payment has over " + StripeDay.PAGE_SIZE + " refunds: use Stripe's dashboard")
                            : new Outcome.Done<>(found);
                });
    }

    @Override
    public Notice read(MultiMap headers, byte[] body) {
        return notices.read(headers.get("Stripe-Signature"), body);
    }

    @Override
    public boolean readsAtOnce() {
        return true;
    }

    @Override
    public Reply acknowledgement() {
        return new Reply(200, "application/json", "{}");
    }

    @Override
    public ZoneOffset dayZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Outcome<Listing> transactions(LocalDate day, @Nullable String cursor) {
        return api.call(client -> StripeDay.of(day).page(client, cursor));
    }

    /** Reads each list that the shop uses, since a restricted key may lack any of them. */
    @Override
    public ConnectionTest test() {
        StripeDay today = StripeDay.of(LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC));
        return api.call(
                        client -> {
                            for (StripeDay.Part part : StripeDay.Part.values()) {
                                today.fetch(client, part, null, 1);
                            }
                            return ConnectionTest.PASSED;
                        },
                        error -> new Outcome.Done<>(new ConnectionTest(
                                error.getStatusCode() == 401
                                        ? ConnectionTest.Finding.KEY_REFUSED
                                        : ConnectionTest.Finding.NOT_PERMITTED,
                                StripeApi.reason(error))))
                .orElse(reason -> new ConnectionTest(ConnectionTest.Finding.UNREACHABLE, reason));
    }

    private Outcome<Standing> fetch(String sessionId) {
        return api.call(client -> client.v1().checkout().sessions().retrieve(sessionId))
                .then(session -> session.getLivemode() == (mode == ProviderMode.LIVE)
                        ? new Outcome.Done<>(StripeTransactions.standing(session))
                        : new Outcome.Refused<>("The session is not from " + Json.name(mode) + " mode"));
    }

    /** If the answer to the start was lost, repeating the start is the only way to learn the session's id. */
    private Outcome<Standing> aboutSession(Terms terms, Function<String, Outcome<Standing>> work) {
        if (terms.reference() != null) {
            return work.apply(terms.reference());
        }
        Outcome<Standing> neverStarted = new Outcome.Done<>(new Standing.Closed());
        if (!(StripeAmounts.toStripe(terms.amountMinor(), terms.currency())
                instanceof Outcome.Done<Long>(Long amount))) {
            return neverStarted;
        }
        return api.<Optional<String>>call(
                        client -> Optional.of(create(terms, amount).on(client).getId()),
                        error -> refusesTerms(error) ? new Outcome.Done<>(Optional.empty()) : StripeApi.refusal(error))
                .then(id -> id.map(work).orElse(neverStarted));
    }

    private static boolean refusesTerms(StripeException error) {
        return error.getStatusCode() == 400 && !(error instanceof IdempotencyException);
    }

    /** Cards only, wallets among them: no hold can wait days for a bank debit. The total is never converted. */
    private static StripeApi.Call<Session> create(Terms terms, long amount) {
        String name = terms.descriptionWithin(MAX_NAME_BYTES);
        LineItem.PriceData price = LineItem.PriceData.builder()
                .setCurrency(terms.currency().toLowerCase(Locale.ROOT))
                .setUnitAmount(amount)
                .setProductData(
                        LineItem.PriceData.ProductData.builder().setName(name).build())
                .build();
        SessionCreateParams session = SessionCreateParams.builder()
                .setMode(SessionCreateParams.Mode.PAYMENT)
                .addAllowedPaymentMethodType(SessionCreateParams.AllowedPaymentMethodType.CARD)
                .setAdaptivePricing(SessionCreateParams.AdaptivePricing.builder()
                        .setEnabled(false)
                        .build())
                .addLineItem(
                        LineItem.builder().setQuantity(1L).setPriceData(price).build())
                .setPaymentIntentData(SessionCreateParams.PaymentIntentData.builder()
                        .setDescription(name)
                        .build())
                .setClientReferenceId(terms.attemptId())
                .putMetadata(StripeTransactions.ATTEMPT, terms.attemptId())
                .setExpiresAt(terms.deadline().getEpochSecond())
                .setSuccessUrl(terms.returnUrl())
                .setCancelUrl(terms.returnUrl())
                .build();
        return client -> client.v1().checkout().sessions().create(session, once(terms.attemptId()));
    }

    private static RequestOptions once(String id) {
        return RequestOptions.builder().setIdempotencyKey(id).build();
    }
}
