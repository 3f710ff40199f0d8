package io.seckill.server.defence;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Page;
import io.seckill.model.defence.Ban;
import io.seckill.model.defence.DefenceSettings;
import io.seckill.model.defence.DefenceStatus;
import io.seckill.model.defence.NewBan;
import io.seckill.model.defence.Rate;
import io.seckill.model.defence.RouteLimit;
import io.seckill.model.defence.RouteSwitch;
import io.seckill.model.defence.SwitchChange;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.StoredSetting;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.List;
import java.util.function.Function;

/** What staff see and change of the defences. */
final class DefenceRoutes {
    private DefenceRoutes() {}

    static void addBans(Routes routes, Bans bans) {
        routes.add(Route.get("/api/admin/bans", "The bans in force, newest first")
                .answersPage(Ban.class)
                .blocking(call -> Page.of(
                        bans.list(call.cursor(Ids.BAN, Long.MAX_VALUE), call.pageSize() + 1),
                        call.pageSize(),
                        Ban::id)));
        routes.add(Route.post("/api/admin/bans", "Ban a shopper, an address or a CIDR, in place of any earlier ban")
                .body(NewBan.class)
                .answers(201, Ban.class)
                .blocking(call -> bans.add(call.body(NewBan.class), call.staff().name())));
        routes.add(Route.delete("/api/admin/bans/{id}", "Lift a ban")
                .refuses(ErrorCode.NOT_FOUND)
                .blockingEmpty(call -> bans.lift(call.id(Ids.BAN))));
    }

    static void addSwitches(Routes routes, Switches switches) {
        routes.add(Route.get("/api/admin/switches", "The routes that can be switched off")
                .answersPage(RouteSwitch.class)
                .showing(call -> page(call, switches.list(), RouteSwitch::id)));
        routes.add(Route.put("/api/admin/switches/{id}", "Switch a route off or on")
                .body(SwitchChange.class)
                .answers(200, RouteSwitch.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call -> switches.set(
                        call.parameter("id"), call.body(SwitchChange.class).enabled())));
    }

    static void addSettings(Routes routes, StoredSetting<DefenceSettings> settings, Shedder shedder) {
        routes.add(Route.get("/api/admin/defence", "The settings of bans, shedding and CORS")
                .answers(200, DefenceSettings.class)
                .showing(call -> settings.get()));
        routes.add(Route.patch("/api/admin/defence", "Change the settings of bans, shedding and CORS")
                .access(Access.OWNER)
                .body(DefenceSettings.class)
                .answers(200, DefenceSettings.class)
                .blocking(call -> settings.change(present -> {
                    DefenceSettings typed = call.bodyOver(present, DefenceSettings.class);
                    return typed.withCorsOrigins(Cors.normalOrigins(typed.corsOrigins()));
                })));
        routes.add(Route.get("/api/admin/defence/status", "The load on this node, and what it sheds")
                .answers(200, DefenceStatus.class)
                .direct(call -> call.json(200, shedder.status())));
    }

    /** These come after the rules were made, so the way to undo a limit cannot itself be limited away. */
    static void addLimits(Routes routes, Rules rules) {
        routes.add(Route.get("/api/admin/limits", "Every route's rate limits, the shoppers' first")
                .answersPage(RouteLimit.class)
                .showing(call -> page(call, rules.list(), RouteLimit::id)));
        routes.add(Route.put("/api/admin/limits/{id}", "Change a rate limit; " + Rate.MAX + " a second turns it off")
                .body(Rate.class)
                .answers(200, RouteLimit.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call -> rules.set(call.parameter("id"), call.body(Rate.class))));
        routes.add(Route.delete("/api/admin/limits/{id}", "Put a rate limit back to its default")
                .answers(200, RouteLimit.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call -> rules.reset(call.parameter("id"))));
    }

    private static <T> Page<T> page(Call call, List<T> all, Function<T, String> id) {
        String cursor = call.query("cursor");
        int from = cursor == null ? 0 : all.stream().map(id).toList().indexOf(cursor) + 1;
        if (cursor != null && from == 0) {
            throw Refusal.badField("cursor", "must be the `next` of an earlier page");
        }
        return Page.of(all.subList(from, all.size()), call.pageSize(), id);
    }
}
