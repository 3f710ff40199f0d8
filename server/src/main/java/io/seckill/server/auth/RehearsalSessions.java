package io.seckill.server.auth;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Session;
import io.seckill.model.account.RehearsalSignIn;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Refusal;
import io.seckill.server.sale.Offers;
import io.seckill.server.token.Tokens;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.RateLimit;
import io.seckill.server.web.Route;
import io.vertx.core.Future;
import io.vertx.core.Vertx;

/** Lets a rehearsal's shoppers pay what a sign-in costs, a real password check, while storing nothing. */
public final class RehearsalSessions {
    private static final int REHEARSALS_REMEMBERED = 100;

    private final Clock clock;
    private final Offers offers;
    private final Tokens tokens;
    private final Passwords passwords;
    private final AsyncCache<Long, String> hashes =
            Caffeine.newBuilder().maximumSize(REHEARSALS_REMEMBERED).buildAsync();

    public RehearsalSessions(Clock clock, Offers offers, Tokens tokens, Passwords passwords) {
        this.clock = clock;
        this.offers = offers;
        this.tokens = tokens;
        this.passwords = passwords;
    }

    public Route route() {
        return Route.post(
                        "/api/sales/{id}/rehearsal-sessions",
                        "Sign a rehearsal's shopper in, with a real password check")
                .access(Access.BUYER)
                .priority(Priority.ENTER)
                .limit(RateLimit.perShopper(1, 20))
                .body(RehearsalSignIn.class)
                .answers(200, Session.class)
                .refuses(ErrorCode.BAD_CREDENTIALS)
                .async(this::signIn);
    }

    private Future<Session> signIn(Call call) {
        SaleRow sale = offers.forBuyer(call).row();
        if (!sale.policy().scripted()) {
            throw Refusal.notFound("rehearsal");
        }
        String password = call.body(RehearsalSignIn.class).password();
        passwords.requireRoomToRehearse();
        return Future.fromCompletionStage(
                        hashes.get(
                                sale.id(),
                                (id, executor) -> passwords
                                        .hash(Ids.SALE.format(id))
                                        .toCompletionStage()
                                        .toCompletableFuture()),
                        Vertx.currentContext())
                .compose(hash -> passwords.matches(password, hash))
                .map(right -> {
                    if (!right) {
                        throw new Refusal(ErrorCode.BAD_CREDENTIALS);
                    }
                    long expiresAt = clock.millis() + Sessions.ACCESS_LIFETIME.toMillis();
                    return new Session(
                            tokens.issue(call.shopper(), expiresAt), null, (int) Sessions.ACCESS_LIFETIME.toSeconds());
                });
    }
}
