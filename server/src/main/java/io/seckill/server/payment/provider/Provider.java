package io.seckill.server.payment.provider;

import io.seckill.model.provider.ConnectionTest;
import io.seckill.model.provider.PaymentMethod;
import io.seckill.model.provider.ProviderMode;
import io.seckill.model.provider.ProviderName;
import io.vertx.core.MultiMap;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One account at a payment provider. A method that gives an {@link Outcome} awaits the provider for at most
 * {@link #CALL_LIMIT} a call, so it belongs on a virtual thread with no row locked. It never retries, and may always be
 * repeated with the same arguments. It makes one call, or up to three where the first cannot tell what happened.
 */
public interface Provider {
    Duration CALL_LIMIT = Duration.ofSeconds(10);

    enum Ability {
        /** {@link #close} can end an attempt at any time. */
        CLOSES_AT_ONCE,
        /** The provider refuses payment after {@link Terms#deadline}, however short the hold. */
        KEEPS_SHORT_DEADLINES,
        /** {@link #start} makes no call, and need not be paced. */
        STARTS_WITHOUT_CALL,
        REPORTS_DISPUTES
    }

    /** What the provider expects in answer to a notice. */
    record Reply(int status, String mediaType, String body) {}

    /** One page of a day's transactions. */
    record Listing(List<Transaction> transactions, @Nullable String next) {}

    ProviderName name();

    /** Names the merchant's account, in at most 64 characters. It is no secret. */
    String account();

    ProviderMode mode();

    Set<Ability> abilities();

    /** The provider's own limit, for all nodes together. Calls bunch up on their way, so stay a fifth below it. */
    int callsPerSecond();

    /** Empty if the provider does not take the currency, or cannot be used on the device. */
    Optional<PaymentMethod> method(String currency, Device device);

    /** Empty if the provider does not take the currency. */
    OptionalLong smallestChargeMinor(String currency);

    /** The deadline for an attempt that starts now: {@code wanted}, or the nearest that the provider allows. */
    Instant deadline(Instant now, Instant wanted);

    /**
     * For a method that needs {@link Terms#payer}: the provider's page, which sends the shopper straight back to
     * {@code returnUrl} with a {@code code} in the query for {@link #payer}.
     */
    default Optional<String> identifyPayerAt(PaymentMethod method, String returnUrl) {
        return Optional.empty();
    }

    /** A code works once, so store the answer. This call is not part of the account's limit. */
    default Outcome<String> payer(String code) {
        return new Outcome.Refused<>(name().title() + " has no use for a code");
    }

    Outcome<Opening> start(Terms terms);

    Outcome<Standing> ask(Terms terms);

    /** Closes the attempt unless it is paid. {@link Standing.Open} means that it cannot be closed yet. */
    Outcome<Standing> close(Terms terms);

    Outcome<Transaction.Refund> refund(RefundTerms terms);

    /** Empty if the provider has never accepted this refund. */
    Outcome<Optional<Transaction.Refund>> findRefund(RefundTerms terms);

    /** Awaits, since a few notices cannot be understood without a call. */
    Notice read(MultiMap headers, byte[] body);

    /** Whether {@link #read} never awaits, so that it needs no thread of its own. */
    default boolean readsAtOnce() {
        return false;
    }

    /** The answer to a notice that has been stored or is not ours. Any error status has it sent again. */
    Reply acknowledgement();

    /** The zone in which the provider's days begin. */
    ZoneOffset dayZone();

    /**
     * What happened on the account on a day, other shops' transactions included. It is refused while the provider has
     * not yet drawn up that day's list.
     */
    Outcome<Listing> transactions(LocalDate day, @Nullable String cursor);

    /** Moves no money. */
    ConnectionTest test();
}
