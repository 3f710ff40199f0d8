package io.seckill.console.home;

import io.seckill.console.session.SaleBook;
import io.seckill.console.session.SaleGroup;
import io.seckill.console.session.Workspace;
import io.seckill.console.work.Loadable;
import io.seckill.model.client.AdminClient;
import io.seckill.model.sale.SaleState;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

public final class HomeViewModel {
    /** Each part is empty where it does not apply. */
    record Agenda(List<Task> steps, List<Task> chores) {}

    private final Workspace workspace;
    private final Loadable<Agenda> agenda;
    private final ObjectProperty<List<SaleGroup>> drops = new SimpleObjectProperty<>(List.of());
    private final ObjectProperty<List<Task>> needs = new SimpleObjectProperty<>(List.of());
    private final ObjectProperty<Instant> now;

    /** Whether the agenda is to be read as soon as the sales are known. */
    private boolean due;

    public HomeViewModel(Workspace workspace) {
        this.workspace = workspace;
        agenda = new Loadable<>(workspace.connection());
        now = new SimpleObjectProperty<>(workspace.connection().now());
        workspace.sales().loading().subscribe((_, loading) -> {
            if (!loading && workspace.sales().get().isPresent()) {
                follow();
            }
        });
        agenda.onValue(_ -> gather());
    }

    static boolean isLive(SaleGroup drop) {
        return !Set.of(SaleState.DRAFT, SaleState.SCHEDULED, SaleState.LOBBY, SaleState.ENDED)
                .contains(drop.lead().state());
    }

    static boolean isNext(SaleGroup drop) {
        return Set.of(SaleState.SCHEDULED, SaleState.LOBBY).contains(drop.lead().state());
    }

    void refresh() {
        due = true;
        workspace.reloadSales();
    }

    /** What is counted in the ledger is read only once a minute. */
    void tick(long second) {
        now.set(workspace.connection().now());
        due |= second % 60 == 0;
        if (second % 3 == 0) {
            workspace.pollSales();
        }
    }

    private void follow() {
        List<SaleGroup> all = workspace.saleBook().groups().stream()
                .filter(drop -> !drop.lead().rehearsal())
                .toList();
        if (!all.equals(drops.get())) {
            drops.set(all);
        }
        gather();
        if (due) {
            due = false;
            AdminClient client = workspace.client();
            Instant at = workspace.connection().now();
            boolean isNew = workspace.mayRun()
                    && all.stream().noneMatch(drop -> !drop.lead().demo() && SaleBook.hasStarted(drop.lead(), at));
            agenda.load(
                    () -> new Agenda(isNew ? FirstSteps.read(client, all) : List.of(), Chores.read(client, all, at)));
        }
    }

    private void gather() {
        List<Task> all = Stream.concat(
                        Chores.seen(drops.get(), workspace.connection().status().get()).stream(),
                        agenda.get().stream().flatMap(read -> read.chores().stream()))
                .toList();
        if (!all.equals(needs.get())) {
            needs.set(all);
        }
    }

    Workspace workspace() {
        return workspace;
    }

    Loadable<Agenda> agenda() {
        return agenda;
    }

    ReadOnlyObjectProperty<List<SaleGroup>> drops() {
        return drops;
    }

    ReadOnlyObjectProperty<List<Task>> needs() {
        return needs;
    }

    ReadOnlyObjectProperty<Instant> now() {
        return now;
    }
}
