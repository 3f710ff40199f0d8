package io.seckill.console.defences;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.form.Parsers;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.work.Loadable;
import io.seckill.console.work.Pager;
import io.seckill.console.work.Runner;
import io.seckill.model.client.DefenceApi;
import io.seckill.model.defence.Ban;
import io.seckill.model.defence.DefenceSettings;
import io.seckill.model.defence.DefenceStatus;
import io.seckill.model.defence.Rate;
import io.seckill.model.defence.RouteLimit;
import io.seckill.model.defence.RouteSwitch;
import java.util.List;

public final class DefencesViewModel {

    private final Workspace workspace;
    private final Loadable<List<RouteLimit>> limits;
    private final Loadable<List<RouteSwitch>> switches;
    private final Loadable<DefenceSettings> settings;
    private final Loadable<DefenceStatus> status;
    private final Pager<Ban> bans;

    public DefencesViewModel(Workspace workspace) {
        this.workspace = workspace;
        limits = new Loadable<>(workspace.connection());
        switches = new Loadable<>(workspace.connection());
        settings = new Loadable<>(workspace.connection());
        status = new Loadable<>(workspace.connection());
        bans = new Pager<>(workspace.connection(), cursor -> api().bans(cursor));
    }

    void loadLimits() {
        limits.load(() -> api().limits());
    }

    void loadSwitches() {
        switches.load(() -> api().switches());
    }

    void loadProtection() {
        settings.load(() -> api().settings());
        pollStatus();
    }

    void pollStatus() {
        status.poll(() -> api().status());
    }

    void edit(RouteLimit limit) {
        Form form = workspace
                .form(tr("Change the limit"))
                .describe(Messages.route(limit.route(), limit.summary()) + "\n"
                        + tr("%s, counted on each node. It applies within a second.", Messages.label(limit.scope())));
        Field<Double> perSecond = form.entry(
                        "perSecond",
                        tr("Requests a second"),
                        Formats.exact(limit.rate().perSecond()),
                        Parsers.decimal(Rate.MIN_PER_SECOND, Rate.MAX))
                .narrow();
        Field<Integer> burst = form.whole("burst", tr("Burst"), limit.rate().burst(), 1, Rate.MAX)
                .narrow();
        workspace.show(form.step(
                tr("Save"),
                () -> api().setLimit(limit.id(), new Rate(perSecond.value(), burst.value())),
                this::loadLimits));
    }

    void reset(RouteLimit limit) {
        workspace.perform(() -> api().resetLimit(limit.id()), reset -> loadLimits());
    }

    void ban() {
        BanForm.show(workspace, "", bans::refresh);
    }

    void lift(Ban ban) {
        workspace.perform(Runner.withoutResult(() -> api().liftBan(ban.id())), lifted -> bans.refresh());
    }

    void flip(RouteSwitch route) {
        Runner.Step flip = () -> api().setSwitch(route.id(), !route.enabled());
        if (route.enabled()) {
            workspace.confirm(
                    tr("Switch this off?"),
                    tr(
                            "“%s” is refused until you switch it on again. Buying goes on.",
                            Messages.route(route.route(), route.summary())),
                    tr("Switch off"),
                    flip,
                    this::loadSwitches);
        } else {
            workspace.perform(Runner.withoutResult(flip), flipped -> loadSwitches());
        }
    }

    void edit(DefenceSettings old) {
        Form form = workspace.form(tr("Protection"));
        Field<Boolean> autoBan = form.toggle("autoBan", tr("Ban automatically"), old.autoBan());
        Field<Integer> violations = form.whole(
                        "banAfterViolations", tr("Violations a minute that ban"), old.banAfterViolations(), 1, 100_000)
                .narrow();
        Field<Integer> banSeconds = form.whole(
                        "banSeconds", tr("Seconds that such a ban lasts"), old.banSeconds(), 1, 86_400)
                .narrow();
        Field<Integer> lag = form.whole("maxLagMillis", tr("Lag that sheds load, ms"), old.maxLagMillis(), 10, 60_000)
                .narrow();
        Field<Integer> inFlight = form.whole(
                        "maxInFlight", tr("Most requests in flight"), old.maxInFlight(), 1, 1_000_000)
                .narrow();
        Field<Integer> waits =
                form.whole("maxWaitsPerClient", tr("Most open waits per account"), old.maxWaitsPerClient(), 1, 100_000);
        Field<List<String>> origins = form.entry(
                        "corsOrigins",
                        tr("Sites that may call the shoppers' API"),
                        String.join("\n", old.corsOrigins()),
                        typed -> List.of(typed.split("[\\s,]+")))
                .look(Entry.Look.PARAGRAPH)
                .optional(tr("One a line, such as https://shop.example"));
        workspace.show(form.step(
                tr("Save"),
                () -> api().changeSettings(new DefenceSettings(
                        autoBan.value(),
                        violations.value(),
                        banSeconds.value(),
                        lag.value(),
                        inFlight.value(),
                        waits.value(),
                        origins.valueOr(List.of()))),
                this::loadProtection));
    }

    private DefenceApi api() {
        return workspace.client().defence();
    }

    Workspace workspace() {
        return workspace;
    }

    Loadable<List<RouteLimit>> limits() {
        return limits;
    }

    Loadable<List<RouteSwitch>> switches() {
        return switches;
    }

    Loadable<DefenceSettings> settings() {
        return settings;
    }

    Loadable<DefenceStatus> status() {
        return status;
    }

    Pager<Ban> bans() {
        return bans;
    }
}
