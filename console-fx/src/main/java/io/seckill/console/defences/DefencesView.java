package io.seckill.console.defences;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.PlainScreen;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Tabs;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.defence.Ban;
import io.seckill.model.defence.DefenceSettings;
import io.seckill.model.defence.DefenceStatus;
import io.seckill.model.defence.RouteLimit;
import io.seckill.model.defence.RouteSwitch;
import java.text.NumberFormat;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class DefencesView {
    enum Defence {
        RATE_LIMITS,
        BANS,
        DEGRADE_SWITCHES,
        PROTECTION
    }

    /** The limits that a crowd meets, which are listed first. */
    private static final Pattern WAY_TO_BUY =
            Pattern.compile("\\w+ /api/(sessions|shoppers|sales/\\{id}(/captcha|/path|/buy/.*)?)");

    private final DefencesViewModel model;
    private final boolean mayRun;

    private DefencesView(DefencesViewModel model) {
        this.model = model;
        mayRun = model.workspace().mayRun();
    }

    public static Screen of(DefencesViewModel model) {
        DefencesView view = new DefencesView(model);
        return new Tabs<>(
                Layouts.header(tr("Defences"), tr("What keeps bots and overload away from a sale")),
                List.of(Defence.values()),
                tab -> switch (tab) {
                    case RATE_LIMITS -> new PlainScreen(view.limits(), model::loadLimits);
                    case BANS -> new PlainScreen(view.bans(), model.bans()::refresh, model.bans()::poll);
                    case DEGRADE_SWITCHES -> new PlainScreen(view.switches(), model::loadSwitches);
                    case PROTECTION -> new PlainScreen(view.protection(), model::loadProtection, model::pollStatus);
                });
    }

    private VBox limits() {
        Predicate<RouteLimit> changed = limit -> !limit.rate().equals(limit.defaultRate());
        Table<RouteLimit> table = new Table<RouteLimit>("limits", tr("Rate limits"), RouteLimit::id)
                .twoLines(tr("What is limited"), Table.FLEXIBLE, DefencesView::summary, limit -> caller(limit.route()))
                .text(tr("Counted"), 140, limit -> Messages.label(limit.scope()))
                .number(
                        tr("Requests a second"),
                        175,
                        limit -> NumberFormat.getNumberInstance(Messages.locale())
                                .format(limit.rate().perSecond()))
                .number(tr("Burst"), 100, limit -> Formats.count(limit.rate().burst()))
                .badge("", 110, limit -> changed.test(limit) ? tr("Changed") : "", limit -> Tone.ACCENT);
        StringProperty words = new SimpleStringProperty("");
        Runnable filter = () -> table.show(model.limits().get().orElse(List.of()).stream()
                .filter(limit -> (limit.route() + " " + summary(limit))
                        .toLowerCase(Locale.ROOT)
                        .contains(words.get().toLowerCase(Locale.ROOT)))
                .sorted(Comparator.comparing(
                        limit -> !WAY_TO_BUY.matcher(limit.route()).matches()))
                .toList());
        model.limits().onValue(all -> filter.run());
        words.subscribe(typed -> filter.run());
        if (mayRun) {
            table.onOpen(model::edit);
        }
        return table.card(
                Placeholder.of(model.limits(), model::loadLimits, Ui.note(tr("No limit matches."))),
                Layouts.width(280, Ui.search("search", tr("Search limits"), words::set)),
                Layouts.spacer(),
                Ui.shownIf(mayRun, table.action("edit", tr("Edit"), Feather.EDIT_2, limit -> true, model::edit)),
                Ui.shownIf(mayRun, table.action("reset", tr("Reset"), Feather.ROTATE_CCW, changed, model::reset)));
    }

    private static String summary(RouteLimit limit) {
        return Messages.route(limit.route(), limit.summary());
    }

    private static String caller(String route) {
        if (route.contains(" /api/admin/")) {
            return tr("Staff and API keys");
        }
        return route.matches(".* /(api/checkout|api/payment-notices|health)/.*") ? tr("Other systems") : tr("Shoppers");
    }

    private VBox bans() {
        Table<Ban> table = new Table<Ban>("ban-list", tr("Bans"), Ban::id)
                .twoLines(tr("Banned"), 260, Ban::target, ban -> Messages.label(ban.kind()))
                .text(tr("Reason"), Table.FLEXIBLE, ban -> Formats.orNone(ban.reason()))
                .text(tr("By"), 130, ban -> ban.automatic() ? tr("Automatic") : Formats.orNone(ban.createdBy()))
                .text(tr("Since"), 180, ban -> Formats.dateTime(ban.createdAt()))
                .text(
                        tr("Until"),
                        180,
                        ban -> ban.expiresAt() == null ? tr("Until it is lifted") : Formats.dateTime(ban.expiresAt()));
        return table.card(
                model.bans(),
                Placeholder.empty(
                        Feather.SHIELD,
                        tr("Nobody is banned"),
                        tr("Shoppers who keep breaking a limit appear here by themselves.")),
                Ui.label(tr("Every request of a banned shopper or address is refused."), Styles.TEXT_MUTED),
                Layouts.spacer(),
                Ui.shownIf(mayRun, table.action("lift", tr("Lift"), Feather.UNLOCK, ban -> true, model::lift)),
                Ui.shownIf(
                        mayRun,
                        Ui.button("new-ban", tr("New ban"), Feather.PLUS, model::ban, Styles.ACCENT, "creates")));
    }

    private VBox switches() {
        Table<RouteSwitch> table = new Table<RouteSwitch>("switches", tr("Degrade switches"), RouteSwitch::id)
                .text(
                        tr("What shoppers can do"),
                        Table.FLEXIBLE,
                        route -> Messages.route(route.route(), route.summary()))
                .badge(
                        tr("State"),
                        140,
                        route -> route.enabled() ? tr("Switched on") : tr("Switched off"),
                        route -> route.enabled() ? Tone.SUCCESS : Tone.DANGER);
        model.switches().onValue(table::show);
        return table.card(
                Placeholder.of(model.switches(), model::loadSwitches, new Region()),
                Ui.label(tr("Under load, switch off what selling can do without."), Styles.TEXT_MUTED),
                Layouts.spacer(),
                Ui.shownIf(
                        mayRun,
                        table.action(
                                "switch-on",
                                tr("Switch on"),
                                Feather.TOGGLE_RIGHT,
                                route -> !route.enabled(),
                                model::flip)),
                Ui.shownIf(
                        mayRun,
                        table.action(
                                "switch-off",
                                tr("Switch off"),
                                Feather.TOGGLE_LEFT,
                                RouteSwitch::enabled,
                                model::flip)));
    }

    private Node protection() {
        return Layouts.column(
                12,
                Layouts.rebuilt(0, model.status().value(), now -> List.of(load(now))),
                Layouts.grow(
                        Placeholder.until(model.settings(), model::loadProtection, now -> List.of(thresholds(now)))));
    }

    private static Node load(DefenceStatus status) {
        return Layouts.across(
                Layouts.figureCard("shedding", tr("Turning away"), Messages.label(status.shedding())),
                Layouts.figureCard("lag", tr("Event-loop lag"), Formats.millis((double) status.lagMillis())),
                Layouts.figureCard("in-flight", tr("Requests in flight"), Formats.count(status.inFlight())),
                Layouts.figureCard("connections", tr("Connections"), Formats.count(status.connections())));
    }

    private Node thresholds(DefenceSettings settings) {
        return Layouts.card(
                Layouts.heading(
                        tr("Protection"),
                        Ui.shownIf(
                                model.workspace().isOwner(),
                                Ui.button("edit", tr("Edit"), Feather.EDIT_2, () -> model.edit(settings)))),
                Layouts.facts(
                        Layouts.fact(
                                tr("Ban automatically"), settings.autoBan() ? tr("Switched on") : tr("Switched off")),
                        Layouts.fact(tr("Violations a minute that ban"), Formats.count(settings.banAfterViolations())),
                        Layouts.fact(tr("Seconds that such a ban lasts"), Formats.count(settings.banSeconds())),
                        Layouts.fact(tr("Lag that sheds load, ms"), Formats.count(settings.maxLagMillis())),
                        Layouts.fact(tr("Most requests in flight"), Formats.count(settings.maxInFlight())),
                        Layouts.fact(tr("Most open waits per account"), Formats.count(settings.maxWaitsPerClient())),
                        Layouts.fact(
                                tr("Sites that may call the shoppers' API"),
                                Formats.orNone(String.join("\n", settings.corsOrigins())))));
    }
}
