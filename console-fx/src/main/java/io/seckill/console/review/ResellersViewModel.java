package io.seckill.console.review;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Form;
import io.seckill.console.form.Switch;
import io.seckill.console.session.SaleBook;
import io.seckill.console.session.SaleGroup;
import io.seckill.console.session.SalePicker;
import io.seckill.console.session.Workspace;
import io.seckill.console.work.Loadable;
import io.seckill.model.review.BuyerGroup;
import io.seckill.model.review.BuyerGroups;
import io.seckill.model.review.GroupedOrder;
import io.seckill.model.review.Removal;
import io.seckill.model.review.RemovalOutcome;
import io.seckill.model.sale.SaleState;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javafx.collections.FXCollections;
import javafx.collections.ObservableSet;

public final class ResellersViewModel {

    private final Workspace workspace;
    private final SalePicker sale;
    private final Loadable<BuyerGroups> review;

    /** The ids of the orders that staff have taken out of their groups. */
    private final ObservableSet<String> spared = FXCollections.observableSet();

    public ResellersViewModel(Workspace workspace) {
        this.workspace = workspace;
        review = new Loadable<>(workspace.connection());
        sale = new SalePicker(workspace, ResellersViewModel::picks);
        sale.id().subscribe((_, _) -> {
            review.set(null);
            spared.clear();
            load();
        });
    }

    /** The sale that started last comes first, and those that have yet to start come after the rest. */
    private static List<SalePicker.Pick> picks(SaleBook book) {
        return book.groups().stream()
                .filter(group -> group.has(each -> each.state() != SaleState.DRAFT && !each.rehearsal()))
                .sorted(Comparator.comparing((SaleGroup group) -> group.lead().state() == SaleState.SCHEDULED)
                        .thenComparing(group -> group.lead().startsAt(), Comparator.reverseOrder()))
                .map(SalePicker.Pick::of)
                .toList();
    }

    Workspace workspace() {
        return workspace;
    }

    SalePicker sale() {
        return sale;
    }

    Loadable<BuyerGroups> review() {
        return review;
    }

    ObservableSet<String> spared() {
        return spared;
    }

    void refresh() {
        workspace.reloadSales();
        // A large sale's review takes seconds, and choosing the sale may have begun one.
        if (!review.loading().get()) {
            load();
        }
    }

    private void load() {
        chosenSaleId()
                .ifPresent(id -> review.load(() -> workspace.client().delivery().buyerGroups(id)));
    }

    /** Any size stands for its article. */
    private Optional<String> chosenSaleId() {
        return workspace
                .saleBook()
                .group(sale.id().get())
                .map(group -> group.lead().id());
    }

    void include(GroupedOrder order, boolean included) {
        if (included) {
            spared.remove(order.orderId());
        } else {
            spared.add(order.orderId());
        }
    }

    List<GroupedOrder> included(BuyerGroup group) {
        return group.orders().stream()
                .filter(order -> !spared.contains(order.orderId()))
                .toList();
    }

    void remove(BuyerGroup group) {
        String saleId = chosenSaleId().orElseThrow();
        List<GroupedOrder> orders = included(group);
        Form form = workspace.form(tr("Remove these buyers from the sale?")).dangerous();
        Switch refund = form.toggle("refund", tr("Refund the paid orders"), true);
        Switch ban = form.toggle("ban", tr("Ban the accounts from the shop"), true);
        Runnable describe = () -> form.describe(
                ReviewWords.effect(group, orders, refund.on().get(), ban.on().get()));
        form.onChange(describe);
        describe.run();
        String reason = tr("Resellers: %s", ReviewWords.headline(group));
        workspace.show(form.action(
                tr("Remove"),
                () -> workspace
                        .client()
                        .delivery()
                        .remove(
                                saleId,
                                new Removal(
                                        orders.stream()
                                                .map(GroupedOrder::orderId)
                                                .toList(),
                                        refund.value(),
                                        ban.value(),
                                        reason)),
                this::report));
    }

    private void report(RemovalOutcome outcome) {
        String left = ReviewWords.leftToDo(outcome);
        if (left.isEmpty()) {
            workspace.dialogs().inform(ReviewWords.done(outcome));
        } else {
            workspace.dialogs().reveal(ReviewWords.done(outcome), tr("These orders still need you."), left);
        }
        load();
    }
}
