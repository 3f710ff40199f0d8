package io.seckill.server.defence;

import io.seckill.model.ErrorCode;
import io.seckill.model.defence.DefenceSettings;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.StoredSetting;
import io.seckill.server.web.Admission;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Door;
import io.seckill.server.web.Load;
import io.seckill.server.web.Routes;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** What stands between a request and its route. */
public final class Defences {
    /** Two megabytes. Only buckets that are not full need a slot. */
    private static final int BUCKET_SLOTS = 1 << 18;

    private static final Refusal BANNED = new Refusal(ErrorCode.BANNED);
    private static final Refusal OVERLOADED = new Refusal(ErrorCode.OVERLOADED);
    private static final Refusal SWITCHED_OFF = new Refusal(new Refusal(ErrorCode.SWITCHED_OFF).problem(), 10);
    private static final Refusal TOO_MANY_CONNECTIONS =
            new Refusal(ErrorCode.RATE_LIMITED, "This address has too many connections open");
    private static final Refusal TOO_MANY_WAITS =
            new Refusal(ErrorCode.RATE_LIMITED, "This client has too many waits or streams open");

    private final Bans bans;
    private final Shedder shedder;
    private final Switches switches;
    private final Clients clients;
    private final Limiter limiter;
    private final Waits waits;
    private final Cors cors;

    /** Make it once every other feature has added its routes. The predicate takes a sale's id. */
    public Defences(
            Database database,
            Clock clock,
            Revisions revisions,
            Desk desk,
            Inbox inbox,
            Routes routes,
            Load load,
            LongPredicate isRehearsal) {
        StoredSetting<DefenceSettings> settings =
                new StoredSetting<>(revisions, "defence", DefenceSettings.class, DefenceSettings.DEFAULTS);
        clients = new Clients(isRehearsal);
        bans = new Bans(database, clock, revisions, desk);
        shedder = new Shedder(load, inbox, clients, settings::get);
        switches = new Switches(revisions, routes.all());
        DefenceRoutes.addBans(routes, bans);
        DefenceRoutes.addSwitches(routes, switches);
        DefenceRoutes.addSettings(routes, settings, shedder);
        Rules rules = new Rules(revisions, routes.all());
        DefenceRoutes.addLimits(routes, rules);
        Buckets buckets = new Buckets(BUCKET_SLOTS, System.nanoTime());
        limiter = new Limiter(buckets, rules, new Violations(buckets, settings::get, bans));
        waits = new Waits(settings::get);
        cors = new Cors(settings::get);
    }

    /** Every guard, in the order that they run. Limits come late, so that no other refusal spends a token. */
    public List<Door.Guard> guards(Door.Guard refuseCrossSite, Admission admission) {
        return List.of(
                refuseCrossSite,
                cors::answerPreflight,
                Clients::refuseUnreadable,
                call -> bans.coverAddressOf(call) && (bans.coverAddressByHand(call) || admission.reader(call) == null)
                        ? BANNED
                        : null,
                call -> switches.isOff(call.route()) ? SWITCHED_OFF : null,
                call -> shedder.sheds(call) ? OVERLOADED : null,
                admission::identify,
                call -> call.admitted() && bans.coverCallerOf(call) ? BANNED : null,
                this::limitConnections,
                call -> call.route().lingers() && call.admitted() && !waits.admit(call) ? TOO_MANY_WAITS : null,
                call -> limitRate(call, admission),
                admission::requireAccess);
    }

    /** An {@link Door.Observer}. */
    public void labelAnswer(Call call, int status, @Nullable ErrorCode code) {
        cors.label(call);
    }

    /** Where strangers have emptied an address's bucket, a reader who is signed in draws on that of the signed-in. */
    private @Nullable Refusal limitRate(Call call, Admission admission) {
        Refusal refusal = limiter.check(call, call.admitted() ? call.caller() : null, clients.rehearses(call));
        Caller reader = refusal == null ? null : admission.reader(call);
        return reader == null ? refusal : limiter.check(call, reader, false);
    }

    private @Nullable Refusal limitConnections(Call call) {
        if (call.admitted() && (call.caller() instanceof Caller.Staff || clients.rehearses(call))) {
            call.exemptConnection();
        } else if (call.onSurplusConnection()) {
            call.closeAfterAnswer().exemptConnection();
            return TOO_MANY_CONNECTIONS;
        }
        return null;
    }
}
