package io.seckill.server.backup;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Standby;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Door;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.http.HttpMethod;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a restored shop refuses at its door. Only a node that started on standby, or soon after one, has this guard. */
public final class StandbyGuard implements Door.Guard {
    /** Longer than an access token lasts. */
    private static final long TOKENS_GONE_MILLIS = Duration.ofMinutes(20).toMillis();

    /** All that others than staff may change: their sessions, and our knowledge of money that has moved. */
    private static final Pattern OPEN_TO_ALL =
            Pattern.compile("/api/(sessions(/.*)?|payment-notices/.*|checkout/payments)");

    /** Staff may do all else, since they have to repeat what the backup lacks. */
    private static final Pattern CLOSED_TO_STAFF = Pattern.compile(
            "/api/admin/(.*/(end|draw|cancel|refunds)|order-(cancellations|refunds)|rehearsals|notice-settings/test|backups)");

    private static final Refusal NOT_SELLING = new Refusal(
            new Refusal(ErrorCode.SWITCHED_OFF, "The shop was restored from a backup, and has not reopened yet")
                    .problem(),
            60);
    private static final Refusal REOPEN_FIRST =
            new Refusal(ErrorCode.WRONG_STATE, "The shop was restored from a backup. An owner must reopen it first");
    private static final Refusal ACCOUNT_LOST = new Refusal(ErrorCode.UNAUTHENTICATED);

    private final Standby standby;
    private final Clock clock;
    private final Gap gap;

    private StandbyGuard(Standby standby, Clock clock, Gap gap) {
        this.standby = standby;
        this.clock = clock;
        this.gap = gap;
    }

    /** Call it once every route has been added. */
    public static Optional<Door.Guard> ifNeeded(Standby standby, Clock clock, Optional<Gap> gap, Routes routes) {
        routes.all().stream()
                .filter(route -> route.forStaff() && bars(route))
                .forEach(route -> route.refuses(ErrorCode.WRONG_STATE));
        return gap.filter(known -> standby.active() || oldTokensLive(known, clock))
                .map(known -> new StandbyGuard(standby, clock, known));
    }

    @Override
    public @Nullable Refusal check(Call call) {
        Caller caller = call.caller();
        if (caller != null && isLost(caller)) {
            return ACCOUNT_LOST;
        }
        if (standby.active() && bars(call.route())) {
            return call.route().forStaff() ? REOPEN_FIRST : NOT_SELLING;
        }
        return null;
    }

    private static boolean bars(Route route) {
        return !route.method().equals(HttpMethod.GET)
                && (route.forStaff()
                        ? CLOSED_TO_STAFF.matcher(route.path()).matches()
                        : !OPEN_TO_ALL.matcher(route.path()).matches());
    }

    /** The old shop's tokens are signed with the same secret, also those of accounts that it made after the backup. */
    private boolean isLost(Caller caller) {
        long madeAt = Ids.millisOf(caller.id());
        return madeAt > gap.backupAt() && madeAt < gap.restoredAt() && oldTokensLive(gap, clock);
    }

    private static boolean oldTokensLive(Gap gap, Clock clock) {
        return clock.millis() < gap.restoredAt() + TOKENS_GONE_MILLIS;
    }
}
