package io.seckill.console.preflight;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.session.Destination;
import io.seckill.console.session.SaleGroup;
import io.seckill.console.session.SalePicker;
import io.seckill.console.session.Workspace;
import io.seckill.console.simulation.Simulator;
import io.seckill.console.text.Formats;
import io.seckill.console.work.Loadable;
import io.seckill.model.client.SalesApi;
import io.seckill.model.sale.Finding;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleAction;
import io.seckill.model.sale.SaleState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import org.jspecify.annotations.Nullable;

public final class PreflightViewModel {
    private final Workspace workspace;
    private final Simulator simulator;
    private final SalePicker picker;
    private final Loadable<Readiness> facts;
    private final ReadOnlyObjectWrapper<List<Check>> checks = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyStringWrapper timing = new ReadOnlyStringWrapper("");
    private @Nullable Integer expected;

    public PreflightViewModel(Workspace workspace, Simulator simulator) {
        this.workspace = workspace;
        this.simulator = simulator;
        facts = new Loadable<>(workspace.connection());
        picker = new SalePicker(
                workspace,
                book -> book.groups().stream()
                        .filter(group ->
                                group.has(sale -> sale.state() != SaleState.ENDED && sale.state() != SaleState.DRAWING))
                        .sorted(Comparator.comparing(group -> group.lead().state() != SaleState.SCHEDULED
                                && group.lead().state() != SaleState.LOBBY))
                        .map(SalePicker.Pick::of)
                        .toList());
        picker.id().subscribe((before, after) -> {
            facts.set(null);
            expected = null;
            check();
        });
        facts.value().subscribe(read -> judge());
        simulator.kept().onValue(simulations -> judge());
    }

    void refresh() {
        workspace.reloadSales();
        simulator.reload();
        check();
    }

    /** Not repeated unasked, since counting the books of a large sale is work for the server. */
    void check() {
        Integer crowd = expected;
        group().ifPresent(group ->
                facts.load(() -> Readiness.read(workspace.client(), group.lead().id(), crowd)));
    }

    private Optional<SaleGroup> group() {
        return workspace.saleBook().group(picker.id().get());
    }

    void expectCrowd() {
        Form form = workspace
                .form(tr("Shoppers you expect"))
                .describe(
                        tr(
                                "Preflight compares them with the mail server's rate. Left empty, it assumes ten for each unit."));
        Field<Integer> crowd = form.whole("expect", tr("Shoppers you expect"), expected, 1, NewSale.MAX_STOCK)
                .optional("");
        workspace.show(form.atOnce(tr("Check again"), () -> {
            expected = crowd.valueOrNull();
            check();
        }));
    }

    void fix(Fix fix) {
        group().ifPresent(group -> {
            switch (fix) {
                case SCHEDULE_DRAFT -> act(group, SaleAction.SCHEDULE, tr("The sale is scheduled"));
                case PRELOAD -> act(group, SaleAction.PRELOAD, tr("The gate is loaded"));
                case REHEARSE -> rehearse(group.lead().id());
                case EDIT_SALE -> workspace.open(Destination.SCHEDULE, group.id());
                case OPEN_SCHEDULE -> workspace.open(Destination.SCHEDULE, "");
                case WATCH_LIVE -> workspace.open(Destination.LIVE, group.id());
                case ADD_PICTURE ->
                    workspace.open(
                            Destination.PRODUCTS,
                            requireNonNull(unpictured(group).productId()));
                case SET_UP_PAYMENTS -> workspace.open(Destination.SETTINGS, "payments");
                case STATE_ADDRESS -> workspace.open(Destination.SETTINGS, "shop");
                case SET_UP_SIGN_IN -> workspace.open(Destination.SETTINGS, "sign_in");
                case SET_UP_NOTICES -> workspace.open(Destination.SETTINGS, "notices");
            }
        });
    }

    private static Sale unpictured(SaleGroup group) {
        return group.sales().stream()
                .filter(sale -> sale.pictureUrl() == null)
                .findFirst()
                .orElse(group.lead());
    }

    void count() {
        Instant now = workspace.connection().now();
        timing.set(facts.get()
                .map(read -> read.sale().startsAt())
                .map(start -> start.isAfter(now) ? Formats.countdown(Duration.between(now, start)) : "")
                .orElse(""));
    }

    private void act(SaleGroup group, SaleAction action, String outcome) {
        SalesApi api = workspace.client().sales();
        workspace.perform(
                () -> group.isArticle() ? api.actOnCampaign(group.id(), action) : api.act(group.id(), action),
                changed -> {
                    workspace.dialogs().inform(outcome);
                    refresh();
                });
    }

    private void rehearse(String saleId) {
        Form form = workspace
                .form(tr("Rehearse this sale"))
                .describe(
                        tr(
                                "A hidden copy of the sale meets a simulated crowd from this machine. It takes a few minutes and loads the server fully."));
        Field<Integer> crowd = form.whole(
                "expect", tr("Shoppers you expect"), requireNonNullElse(expected, 5000), 1, NewRehearsal.MAX_SHOPPERS);
        Field<Boolean> force = form.toggle("force", tr("Run even if a real sale is open or about to open"), false);
        workspace.show(form.atOnce(tr("Rehearse"), () -> {
            List<String> options = new ArrayList<>(
                    List.of("--sale", saleId, "--expect", crowd.value().toString()));
            if (force.value()) {
                options.add("--force");
            }
            simulator.start(options, last -> {});
            workspace.open(Destination.SIMULATIONS, "");
        }));
    }

    private void judge() {
        Set<String> saleIds = group().stream()
                .flatMap(group -> group.sales().stream())
                .map(Sale::id)
                .collect(Collectors.toSet());
        checks.set(facts.get()
                .map(read -> read.checks(simulator.kept().get().orElse(List.of()), saleIds))
                .orElse(null));
        count();
    }

    static Finding.Result overall(List<Check> checks) {
        return checks.stream().map(Check::result).max(Comparator.naturalOrder()).orElseThrow();
    }

    Workspace workspace() {
        return workspace;
    }

    Simulator simulator() {
        return simulator;
    }

    SalePicker picker() {
        return picker;
    }

    Loadable<Readiness> facts() {
        return facts;
    }

    /** Null until the facts are there. */
    ReadOnlyObjectProperty<List<Check>> checks() {
        return checks.getReadOnlyProperty();
    }

    /** The time to the start; empty once that has passed. */
    ReadOnlyStringProperty timing() {
        return timing.getReadOnlyProperty();
    }
}
