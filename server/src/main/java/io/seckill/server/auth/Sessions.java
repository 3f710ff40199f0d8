package io.seckill.server.auth;

import io.seckill.model.ErrorCode;
import io.seckill.model.Session;
import io.seckill.server.auth.RefreshTokens.Token;
import io.seckill.server.auth.SessionTable.Entry;
import io.seckill.server.auth.SessionTable.Outcome;
import io.seckill.server.auth.SessionTable.SessionKey;
import io.seckill.server.auth.SessionTable.Swap;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.Sql;
import io.seckill.server.token.Secrets;
import io.seckill.server.token.Tokens;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The sessions of shoppers, or those of staff. An access token is checked in memory; its refresh token is a random
 * secret, whose hash MySQL keeps, and which is replaced at each use.
 */
public final class Sessions {
    static final Duration ACCESS_LIFETIME = Duration.ofMinutes(15);
    static final Refusal SPENT = new Refusal(ErrorCode.BAD_CREDENTIALS, "The token has been exchanged already");

    private static final Refusal ENDED = new Refusal(ErrorCode.UNAUTHENTICATED, "The session has ended; sign in again");
    private static final int MAX_BATCH = 500;
    private static final int MAX_WAITING = 10_000;

    /** Finds whom a session that is being renewed stands for now. */
    @FunctionalInterface
    public interface Holder {
        Future<? extends Caller> find(long accountId, long sessionId);
    }

    /** What a way of signing in makes of one arrival. */
    sealed interface Verdict {
        record Admitted(Caller caller) implements Verdict {}

        record Refused(Refusal refusal) implements Verdict {}
    }

    private record Arrival<A>(A who, String hash) {}

    private final SessionTable table;
    private final Clock clock;
    private final Inbox inbox;
    private final Tokens tokens;
    private final RefreshTokens refreshTokens;
    private final InheritedSessions inherited;
    private final Function<Caller, Future<Session>> starts;
    private final Batcher<Swap, Outcome> swaps;

    Sessions(Settings settings, SessionTable table, Redis redis, Desk desk, Inbox inbox, Tokens tokens) {
        this.table = table;
        this.inbox = inbox;
        this.tokens = tokens;
        clock = table.clock();
        refreshTokens = new RefreshTokens(settings, clock, table.staff());
        inherited = new InheritedSessions(redis, table.staff());
        starts = entrance(
                desk,
                (_, callers) ->
                        callers.stream().<Verdict>map(Verdict.Admitted::new).toList());
        swaps = desk.batcher(MAX_BATCH, MAX_WAITING, table::swap);
    }

    /**
     * A way of signing in. A batch of arrivals is identified and stored in one turn on one connection, since changing
     * threads costs more than either. A session's id can begin only one session.
     */
    <A> Function<A, Future<Session>> entrance(Desk desk, BiFunction<Sql, List<A>, List<Verdict>> identify) {
        Batcher<Arrival<A>, Verdict> arrivals = desk.spacedBatcher(
                MAX_BATCH, MAX_WAITING, batch -> table.database().call(sql -> admit(sql, batch, identify)));
        return who -> {
            String secret = Secrets.next();
            return arrivals.ask(new Arrival<>(who, RefreshTokens.hash(secret))).map(verdict -> switch (verdict) {
                case Verdict.Admitted(Caller caller) -> session(caller, refreshTokens.write(key(caller), secret));
                case Verdict.Refused(Refusal refusal) -> throw refusal;
            });
        };
    }

    private <A> List<Verdict> admit(Sql sql, List<Arrival<A>> batch, BiFunction<Sql, List<A>, List<Verdict>> identify) {
        List<Verdict> verdicts =
                identify.apply(sql, batch.stream().map(Arrival::who).toList());
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < batch.size(); i++) {
            if (verdicts.get(i) instanceof Verdict.Admitted(Caller caller)) {
                entries.add(new Entry(key(caller), batch.get(i).hash, null, clock.millis()));
            }
        }
        Iterator<Boolean> added = table.add(sql, entries).iterator();
        List<Verdict> outcomes = new ArrayList<>();
        for (Verdict verdict : verdicts) {
            outcomes.add(verdict instanceof Verdict.Admitted && !added.next() ? new Verdict.Refused(SPENT) : verdict);
        }
        return outcomes;
    }

    public Future<Session> start(Caller caller) {
        return starts.apply(caller);
    }

    /** Starts a shopper's session, and puts it in their cookies too. */
    Future<Session> startInBrowser(Call call, Credentials shopper) {
        return start(shopper.newShopperSession()).map(session -> Cookies.keep(call, session));
    }

    public Future<Session> renew(@Nullable String refreshToken, Holder holder) {
        return RefreshTokens.read(refreshToken)
                .filter(shown -> !tokens.revocations()
                        .ended(shown.key().accountId(), shown.key().id()))
                // The holder is found first, so that a failure to find them does not spend the token.
                .map(shown -> holder.find(shown.key().accountId(), shown.key().id())
                        .compose(caller -> rotate(caller, shown).recover(failure -> bridge(caller, shown, failure))))
                .orElseGet(() -> Future.failedFuture(ENDED));
    }

    private Future<Session> rotate(Caller caller, Token shown) {
        String next = Secrets.next();
        Swap swap = new Swap(shown.key(), shown.hash(), RefreshTokens.hash(next));
        return swaps.ask(swap)
                .compose(outcome -> outcome == Outcome.UNKNOWN && !refreshTokens.vouchesFor(shown)
                        ? inherit(swap)
                        : Future.succeededFuture(outcome))
                .compose(outcome -> switch (outcome) {
                    case RENEWED -> Future.succeededFuture(session(caller, refreshTokens.write(shown.key(), next)));
                    case STOLEN -> end(caller).compose(_ -> Future.failedFuture(ENDED));
                    case REFUSED, UNKNOWN -> Future.failedFuture(ENDED);
                });
    }

    private Future<Outcome> inherit(Swap swap) {
        return inherited
                .find(swap.key())
                .compose(found -> found.isEmpty()
                        ? Future.succeededFuture(Outcome.UNKNOWN)
                        : inbox.submit(() -> table.database().call(sql -> table.add(sql, List.of(found.get()))))
                                .compose(_ -> {
                                    inherited.forget(swap.key());
                                    return swaps.ask(swap);
                                }));
    }

    /** Buying goes on while MySQL is away, so a recent token gets an access token on its signature, and stays as it is. */
    private Future<Session> bridge(Caller caller, Token shown, Throwable failure) {
        return failure instanceof Outage && refreshTokens.vouchesFor(shown)
                ? Future.succeededFuture(session(caller, shown.text()))
                : Future.failedFuture(failure);
    }

    public Future<Boolean> end(Caller caller) {
        if (caller.sessionId() == 0) {
            return Future.failedFuture(new Refusal(ErrorCode.WRONG_STATE, "This token belongs to no session"));
        }
        return inbox.submit(() -> {
            table.end(key(caller));
            inherited.forget(key(caller));
            tokens.revocations().end(caller.id(), caller.sessionId(), RefreshTokens.VOUCHED_FOR);
            return true;
        });
    }

    private Session session(Caller caller, String refreshToken) {
        return new Session(tokens.issue(caller, clock.millis() + ACCESS_LIFETIME.toMillis()), refreshToken, (int)
                ACCESS_LIFETIME.toSeconds());
    }

    private static SessionKey key(Caller caller) {
        return new SessionKey(caller.id(), caller.sessionId());
    }
}
