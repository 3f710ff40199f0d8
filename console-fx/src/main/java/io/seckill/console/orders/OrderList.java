package io.seckill.console.orders;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.text.Formats;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Ui;
import io.seckill.model.report.OrderSummary;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.binding.Bindings;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The table of orders, with its search, its ticks and the bar that acts on them. */
final class OrderList {

    private OrderList() {}

    static VBox of(OrdersViewModel model, TextField search) {
        Selection selection = model.selection();
        Table<OrderSummary> table = new Table<OrderSummary>("orders", tr("Orders"), OrderSummary::orderId)
                .node("", 44, order -> tickBox(selection, tr("Select this order"), () -> List.of(order)));
        CheckBox wholePage = Ui.id("tick-page", tickBox(selection, tr("Select this page"), model.orders()::items));
        table.last().setGraphic(wholePage);
        model.orders()
                .shown()
                .onValue(_ -> wholePage.setSelected(
                        allTicked(selection, model.orders().items())));
        OrderColumns.statusAndAmount(OrderColumns.customer(OrderColumns.item(table)));
        table.selected().subscribe(model::open);
        table.view().setOnKeyPressed(event -> {
            OrderSummary order = table.selected().get();
            if (event.getCode() == KeyCode.SPACE && order != null) {
                selection.tick(List.of(order), !allTicked(selection, List.of(order)));
            }
        });
        VBox card = table.card(
                model.orders(),
                Placeholder.empty(
                        Feather.SHOPPING_BAG,
                        tr("No orders here"),
                        tr(
                                "Type the start of a name, the end of a phone number, or a whole order number, email address, payment reference or tracking number.")),
                Layouts.grow(search),
                Layouts.width(
                        150,
                        Ui.combo(
                                "status",
                                tr("Status"),
                                FXCollections.observableArrayList(OrdersViewModel.Listed.all()),
                                model.stage(),
                                OrdersViewModel.Listed::label)),
                Ui.iconButton("refresh", tr("Refresh"), Feather.REFRESH_CW, model::refreshOrders));
        // Beneath the table, so that the rows do not move under the pointer when it appears.
        card.getChildren().add(2, bar(model));
        return card;
    }

    private static CheckBox tickBox(Selection selection, String name, Supplier<List<OrderSummary>> orders) {
        CheckBox box = new CheckBox();
        box.setAccessibleText(name);
        box.setOnAction(_ -> selection.tick(orders.get(), box.isSelected()));
        // Cells make boxes afresh as they scroll, so the box holds its listener and the selection does so only weakly.
        InvalidationListener follow = _ -> box.setSelected(allTicked(selection, orders.get()));
        box.setUserData(follow);
        selection.ticked().addListener(new WeakInvalidationListener(follow));
        follow.invalidated(selection.ticked());
        return box;
    }

    private static boolean allTicked(Selection selection, List<OrderSummary> orders) {
        return !orders.isEmpty()
                && orders.stream().allMatch(order -> selection.ticked().containsKey(order.orderId()));
    }

    private static Node bar(OrdersViewModel model) {
        Selection selection = model.selection();
        boolean mayRun = model.workspace().mayRun();
        HBox bar = Layouts.row(
                Ui.id(
                        "ticked",
                        Ui.rigid(Ui.label(
                                Bindings.size(selection.ticked())
                                        .map(count -> tr("%s selected", Formats.count(count.longValue()))),
                                "strong"))),
                Ui.button("tick-all", tr("Select all"), null, model::tickAll, Styles.FLAT, Styles.SMALL, Styles.ACCENT),
                Layouts.spacer(),
                action(selection, Selection::paid, "print-ticked", tr("Packing slips"), model::printTicked),
                Ui.shownIf(mayRun, action(selection, Selection::shippable, "ship-ticked", tr("Ship"), selection::ship)),
                Ui.shownIf(
                        mayRun,
                        action(selection, Selection::cancellable, "cancel-ticked", tr("Cancel"), selection::cancel)),
                Ui.shownIf(
                        mayRun, action(selection, Selection::paid, "refund-ticked", tr("Refund"), selection::refund)),
                Ui.iconButton("untick", tr("Select none"), Feather.X, selection.ticked()::clear));
        return Ui.shownWhen(Bindings.isNotEmpty(selection.ticked()), Ui.styled(bar, "pager"));
    }

    private static Button action(
            Selection selection, Predicate<OrderSummary> fits, String id, String label, Runnable action) {
        return Ui.enabledWhen(
                Bindings.createBooleanBinding(
                        () -> selection.ticked().values().stream().anyMatch(fits), selection.ticked()),
                Ui.button(id, label, null, action, Styles.SMALL));
    }
}
