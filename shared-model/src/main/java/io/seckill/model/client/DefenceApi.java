package io.seckill.model.client;

import io.seckill.model.Page;
import io.seckill.model.defence.Ban;
import io.seckill.model.defence.DefenceSettings;
import io.seckill.model.defence.DefenceStatus;
import io.seckill.model.defence.NewBan;
import io.seckill.model.defence.Rate;
import io.seckill.model.defence.RouteLimit;
import io.seckill.model.defence.RouteSwitch;
import io.seckill.model.defence.SwitchChange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Limits, bans and switches. A viewer reads them, a merchant changes them, and only an owner the settings. */
public final class DefenceApi {
    /** More than there are routes, so one page holds them all. */
    private static final String ALL = "?limit=1000";

    private final Transport transport;

    DefenceApi(Transport transport) {
        this.transport = transport;
    }

    /** The bans in force, newest first. */
    public Page<Ban> bans(@Nullable String cursor) {
        return transport.page(Transport.query("/bans", "cursor", cursor), Ban.class);
    }

    /** Replaces any ban of the same target. */
    public Ban ban(NewBan ban) {
        return transport.send("POST", "/bans", ban, Ban.class);
    }

    public void liftBan(String id) {
        transport.send("DELETE", "/bans/" + Transport.segment(id), null);
    }

    /** The shoppers' routes first. */
    public List<RouteLimit> limits() {
        return transport.page("/limits" + ALL, RouteLimit.class).items();
    }

    public RouteLimit setLimit(String id, Rate rate) {
        return transport.send("PUT", "/limits/" + Transport.segment(id), rate, RouteLimit.class);
    }

    public RouteLimit resetLimit(String id) {
        return transport.send("DELETE", "/limits/" + Transport.segment(id), null, RouteLimit.class);
    }

    public List<RouteSwitch> switches() {
        return transport.page("/switches" + ALL, RouteSwitch.class).items();
    }

    public RouteSwitch setSwitch(String id, boolean enabled) {
        return transport.send(
                "PUT", "/switches/" + Transport.segment(id), new SwitchChange(enabled), RouteSwitch.class);
    }

    public DefenceSettings settings() {
        return transport.get("/defence", DefenceSettings.class);
    }

    public DefenceSettings changeSettings(DefenceSettings settings) {
        return transport.send("PATCH", "/defence", settings, DefenceSettings.class);
    }

    public DefenceStatus status() {
        return transport.get("/defence/status", DefenceStatus.class);
    }
}
