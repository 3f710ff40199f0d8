package io.seckill.server.auth;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.server.auth.Quotas.Bucket;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Checks passwords within limits on guessing. No limit refuses by account alone, since anyone could then lock its
 * owner out: wrong tries count against the place that they came from.
 */
public final class PasswordChecks {
    private static final Refusal WRONG = new Refusal(ErrorCode.BAD_CREDENTIALS);
    private static final String TOO_MANY = "wrong passwords";

    /** While an account is being guessed at from many places, each wrong try costs its sender this many more. */
    private static final int ATTACK_SURCHARGE = 4;

    private final Inbox inbox;
    private final Passwords passwords;
    private final Quotas quotas;
    private final KnownDevices devices;

    PasswordChecks(Inbox inbox, Passwords passwords, Quotas quotas, KnownDevices devices) {
        this.inbox = inbox;
        this.passwords = passwords;
        this.quotas = quotas;
        this.devices = devices;
    }

    /** The account is named as the caller named it, whether or not it exists. The lookup runs in the inbox. */
    public Future<Credentials> check(
            Call call, String account, String password, Supplier<Optional<Credentials>> lookup) {
        return checkFound(call, account, password, () -> inbox.submit(lookup));
    }

    /** The same, for a lookup that goes to MySQL by itself. */
    Future<Credentials> checkFound(
            Call call, String account, String password, Supplier<Future<Optional<Credentials>>> lookup) {
        passwords.requireRoom();
        Bucket[] buckets = buckets(call, account);
        // A try is paid for first and refunded unless it was wrong, so that guesses sent together all count.
        return quotas.take(TOO_MANY, buckets)
                .compose(taken -> compare(password, lookup).transform(outcome -> {
                    Future<Void> settled = WRONG.equals(outcome.cause())
                            ? noteWrongTry(account, buckets[0])
                            : quotas.adjust(-1, buckets);
                    return settled.transform(_ -> outcome.succeeded()
                            ? Future.succeededFuture(outcome.result())
                            : Future.failedFuture(outcome.cause()));
                }));
    }

    /** Limits the tries at a second factor by account: only someone who has its password gets this far. */
    public <T> Future<T> trySecondFactor(long accountId, Supplier<T> attempt) {
        Bucket tries = new Bucket("second factor " + accountId, 10, Duration.ofMinutes(30));
        return quotas.take("wrong codes", tries)
                .compose(_ -> inbox.submit(attempt))
                .compose(result -> quotas.adjust(-1, tries).otherwiseEmpty().map(result));
    }

    /** Gives this browser tries of its own at the account, which nobody at the same address can use up. */
    void trustDevice(Call call, String account) {
        if (devices.recognise(call, account) == null) {
            devices.mark(call, account);
        }
    }

    private Bucket[] buckets(Call call, String account) {
        // Whoever holds a session or a known device is told apart from their neighbours.
        Caller caller = call.caller();
        String known = caller != null ? Long.toString(caller.sessionId()) : devices.recognise(call, account);
        String network = Quotas.network(call);
        Bucket own = new Bucket("try " + requireNonNullElse(known, network) + " " + account, 10, Duration.ofMinutes(1));
        return known != null
                ? new Bucket[] {own}
                : new Bucket[] {own, Quotas.ofAddress(call, "tries " + call.route(), 600, Duration.ofSeconds(2))};
    }

    private Future<Credentials> compare(String password, Supplier<Future<Optional<Credentials>>> lookup) {
        return lookup.get()
                .compose(found -> passwords
                        .matches(password, found.map(Credentials::passwordHash).orElse(null))
                        .compose(right ->
                                right ? Future.succeededFuture(found.orElseThrow()) : Future.failedFuture(WRONG)));
    }

    /** Empty while the account is under attack. */
    static Bucket guessesAt(String account) {
        return new Bucket("guessed " + account, 30, Duration.ofMinutes(2));
    }

    private Future<Void> noteWrongTry(String account, Bucket own) {
        return quotas.take(TOO_MANY, guessesAt(account)).recover(underAttack -> quotas.adjust(ATTACK_SURCHARGE, own));
    }
}
