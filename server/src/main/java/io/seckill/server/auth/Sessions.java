package io.seckill.server.auth;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Session;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Script;
import io.seckill.server.token.Revocations;
import io.seckill.server.token.Secrets;
import io.seckill.server.token.Tokens;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sessions of shoppers, or those of staff. An access token is checked in memory; its refresh token is a random
 * secret, whose hash Redis keeps, and which is replaced at each use.
 */
public final class Sessions {
    static final Duration ACCESS_LIFETIME = Duration.ofMinutes(15);

    /** So that no account can fill Redis by signing in again and again. */
    static final int MAX_PER_ACCOUNT = 32;

    /** Two tabs may renew together. Later than this, a spent token means that two parties hold the session. */
    private static final Duration REUSE_GRACE = Duration.ofSeconds(30);

    private static final Script START = Script.load(Sessions.class, "session-start.lua");
    private static final Script RENEW = Script.load(Sessions.class, "session-renew.lua");
    private static final Refusal ENDED = new Refusal(ErrorCode.UNAUTHENTICATED, "The session has ended; sign in again");
    private static final int MAX_BATCH = 500;
    private static final int MAX_WAITING = 10_000;

    /** Short enough for Redis to keep an account's sessions in its compact form. */
    private static final int HASH_DIGITS = 24;

    /** Finds whom a session that is being renewed stands for now. */
    @FunctionalInterface
    public interface Holder {
        Future<? extends Caller> find(long accountId, long sessionId);
    }

    private record Started(Caller caller, String secretHash) {}

    private final Redis redis;
    private final Clock clock;
    private final Inbox inbox;
    private final Script start;
    private final Script renew;
    private final Tokens tokens;
    private final String keyPrefix;
    private final Duration lifetime;
    private final Batcher<Started, Boolean> starts = new Batcher<>(Runnable::run, MAX_BATCH, MAX_WAITING, this::store);

    private Sessions(Redis redis, Clock clock, Inbox inbox, Tokens tokens, boolean ofStaff) {
        this.redis = redis;
        this.clock = clock;
        this.inbox = inbox;
        this.tokens = tokens;
        lifetime = ofStaff ? Duration.ofHours(12) : Revocations.SESSION_LIFETIME;
        keyPrefix = redis.key("{sessions}:" + (ofStaff ? "m:" : "u:"));
        start = ofStaff ? START.evenWhenFull() : START;
        renew = ofStaff ? RENEW.evenWhenFull() : RENEW;
    }

    static Sessions ofShoppers(Redis redis, Clock clock, Inbox inbox, Tokens tokens) {
        return new Sessions(redis, clock, inbox, tokens, false);
    }

    static Sessions ofStaff(Redis redis, Clock clock, Inbox inbox, Tokens tokens) {
        return new Sessions(redis, clock, inbox, tokens, true);
    }

    public Future<Session> start(Caller caller) {
        String secret = Secrets.next();
        return starts.ask(new Started(caller, hash(secret))).map(stored -> session(caller, secret));
    }

    /** Starts a shopper's session, and puts it in their cookies too. */
    Future<Session> startInBrowser(Call call, Credentials shopper) {
        return start(shopper.newShopperSession()).map(session -> Cookies.keep(call, session));
    }

    public Future<Session> renew(@Nullable String refreshToken, Holder holder) {
        String[] parts = requireNonNullElse(refreshToken, "").split("\\.", -1);
        if (parts.length != 3) {
            return Future.failedFuture(ENDED);
        }
        long accountId = Ids.parseHex(parts[0], 0, parts[0].length());
        long sessionId = Ids.parseHex(parts[1], 0, parts[1].length());
        if (accountId == Ids.NONE
                || sessionId == Ids.NONE
                || tokens.revocations().ended(accountId, sessionId)) {
            return Future.failedFuture(ENDED);
        }
        // The holder is found first, so that a failure to find them does not spend the token.
        return holder.find(accountId, sessionId).compose(caller -> rotate(caller, parts[2]));
    }

    private Future<Session> rotate(Caller caller, String shown) {
        String next = Secrets.next();
        List<String> arguments =
                List.of(field(caller), hash(shown), hash(next), seconds(lifetime), seconds(REUSE_GRACE));
        return redis.run(renew, List.of(key(caller)), arguments).compose(reply -> switch (reply.get(0)
                .toString()) {
            case "renewed" -> Future.succeededFuture(session(caller, next));
            case "stolen" -> end(caller).compose(ended -> Future.failedFuture(ENDED));
            default -> Future.failedFuture(ENDED);
        });
    }

    public Future<Boolean> end(Caller caller) {
        if (caller.sessionId() == 0) {
            return Future.failedFuture(new Refusal(ErrorCode.WRONG_STATE, "This token belongs to no session"));
        }
        return redis.call(Command.HDEL, key(caller), field(caller))
                // With Redis away the refresh token lives on, so the revocation must outlive that too.
                .map(ACCESS_LIFETIME)
                .otherwise(lifetime)
                .compose(tokensLast -> inbox.submit(() -> {
                    tokens.revocations().end(caller.id(), caller.sessionId(), tokensLast);
                    return true;
                }));
    }

    private Future<List<Boolean>> store(List<Started> batch) {
        List<String> keys = new ArrayList<>();
        List<String> arguments = new ArrayList<>(List.of(seconds(lifetime), Integer.toString(MAX_PER_ACCOUNT)));
        for (Started session : batch) {
            keys.add(key(session.caller));
            arguments.add(field(session.caller));
            arguments.add(session.secretHash);
        }
        return redis.run(start, keys, arguments).map(Collections.nCopies(batch.size(), true));
    }

    private Session session(Caller caller, String secret) {
        return new Session(
                tokens.issue(caller, clock.millis() + ACCESS_LIFETIME.toMillis()),
                Long.toHexString(caller.id()) + "." + Long.toHexString(caller.sessionId()) + "." + secret,
                (int) ACCESS_LIFETIME.toSeconds());
    }

    private String key(Caller caller) {
        return keyPrefix + Long.toHexString(caller.id());
    }

    private static String field(Caller caller) {
        return Long.toHexString(caller.sessionId());
    }

    private static String hash(String secret) {
        return Secrets.sha256(secret).substring(0, HASH_DIGITS);
    }

    private static String seconds(Duration duration) {
        return Long.toString(duration.toSeconds());
    }
}
