package io.seckill.console.preflight;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.session.Destination;
import io.seckill.console.session.SalePicker;
import io.seckill.console.session.Workspace;
import io.seckill.console.simulation.Simulator;
import io.seckill.console.text.Formats;
import io.seckill.console.work.Loadable;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.SaleAction;
import io.seckill.model.sale.SaleState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;

public final class PreflightViewModel {
    private final Workspace workspace;
    private final Simulator simulator;
    private final SalePicker picker;
    private final Loadable<Readiness> facts;
    private final ReadOnlyObjectWrapper<List<Check>> checks = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyStringWrapper timing = new ReadOnlyStringWrapper("");

    public PreflightViewModel(Workspace workspace, Simulator simulator) {
        this.workspace = workspace;
        this.simulator = simulator;
        facts = new Loadable<>(workspace.connection());
        picker = new SalePicker(
                workspace,
                book -> book.sales().stream()
                        .filter(sale -> sale.state() != SaleState.ENDED && sale.state() != SaleState.DRAWING)
                        .sorted(Comparator.comparing(sale -> sale.state() != SaleState.SCHEDULED))
                        .map(SalePicker.Pick::of)
                        .toList());
        picker.id().subscribe((before, after) -> {
            facts.set(null);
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
        String id = picker.id().get();
        if (!id.isEmpty()) {
            facts.load(() -> Readiness.read(workspace.client(), id));
        }
    }

    void count() {
        Instant now = workspace.connection().now();
        timing.set(facts.get()
                .map(read -> read.sale().startsAt())
                .map(start -> start.isAfter(now) ? Formats.countdown(Duration.between(now, start)) : "")
                .orElse(""));
    }

    void preload() {
        String id = picker.id().get();
        workspace.perform(() -> workspace.client().sales().act(id, SaleAction.PRELOAD), sale -> {
            workspace.dialogs().inform(tr("The gate is loaded"));
            check();
        });
    }

    void rehearse() {
        Form form = workspace
                .form(tr("Rehearse this sale"))
                .describe(
                        tr(
                                "A hidden copy of the sale meets a simulated crowd from this machine. It takes a few minutes and loads the server fully."));
        Field<Integer> crowd = form.whole("expect", tr("Shoppers you expect"), 5000, 1, NewRehearsal.MAX_SHOPPERS);
        Field<Boolean> force = form.toggle("force", tr("Run even if a real sale is open or about to open"), false);
        workspace.show(form.atOnce(tr("Rehearse"), () -> {
            List<String> options = new ArrayList<>(List.of(
                    "--sale", picker.id().get(), "--expect", crowd.value().toString()));
            if (force.value()) {
                options.add("--force");
            }
            simulator.start(options, last -> {});
            workspace.open(Destination.SIMULATIONS, "");
        }));
    }

    private void judge() {
        checks.set(facts.get()
                .map(read -> read.checks(simulator.kept().get().orElse(List.of())))
                .orElse(null));
        count();
    }

    static Check.Result overall(List<Check> checks) {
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
