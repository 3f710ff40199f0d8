package io.seckill.server.defence;

import io.seckill.model.ErrorCode;
import io.seckill.model.defence.DefenceSettings;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.StoredSetting;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Door;
import io.seckill.server.web.Routes;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The guards, in the order in which a call meets them. Rate limits come last, so no other refusal spends a token. */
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

    private Defences(Platform platform, Routes routes, Door door, LongPredicate isRehearsal) {
        StoredSetting<DefenceSettings> settings =
                new StoredSetting<>(platform, "defence", DefenceSettings.class, DefenceSettings.DEFAULTS);
        clients = new Clients(isRehearsal);
        bans = new Bans(platform);
        shedder = new Shedder(door.load(), platform.workers(), clients, settings::get);
        switches = new Switches(platform, routes.all());
        DefenceRoutes.addBans(routes, bans);
        DefenceRoutes.addSwitches(routes, switches);
        DefenceRoutes.addSettings(routes, settings, shedder);
        Rules rules = new Rules(platform, routes.all());
        DefenceRoutes.addLimits(routes, rules);
        Buckets buckets = new Buckets(BUCKET_SLOTS, System.nanoTime());
        limiter = new Limiter(buckets, rules, new Violations(buckets, settings::get, bans));
        waits = new Waits(settings::get);
        cors = new Cors(settings::get);
    }

    /** Call it once every other feature has added its routes. The predicate takes a sale's id. */
    public static void install(Platform platform, Routes routes, Door door, LongPredicate isRehearsal) {
        Defences defences = new Defences(platform, routes, door, isRehearsal);
        door.guardBeforeToken(defences::beforeToken);
        door.guardAfterToken(defences::afterToken);
        door.guardAfterBadToken(call -> defences.share(call, null, defences.clients.rehearses(call)));
        door.observe((call, status, code) -> defences.cors.label(call));
    }

    private @Nullable Refusal beforeToken(Call call) {
        cors.answerPreflight(call);
        if (call.answered()) {
            return null;
        }
        if (bans.coverAddressOf(call)) {
            return BANNED;
        }
        if (switches.isOff(call.route())) {
            return SWITCHED_OFF;
        }
        return shedder.sheds(call) ? OVERLOADED : null;
    }

    private @Nullable Refusal afterToken(Call call) {
        if (bans.coverCallerOf(call)) {
            return BANNED;
        }
        boolean rehearses = clients.rehearses(call);
        if (rehearses || call.caller() instanceof Caller.Staff) {
            call.exemptConnection();
        }
        if (call.route().lingers() && !waits.admit(call)) {
            return TOO_MANY_WAITS;
        }
        return share(call, call.caller(), rehearses);
    }

    private @Nullable Refusal share(Call call, @Nullable Caller caller, boolean rehearses) {
        if (call.onSurplusConnection()) {
            call.closeAfterAnswer().exemptConnection();
            return TOO_MANY_CONNECTIONS;
        }
        return limiter.check(call, caller, rehearses);
    }
}
