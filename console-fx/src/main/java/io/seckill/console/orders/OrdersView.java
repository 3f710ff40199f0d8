package io.seckill.console.orders;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import io.seckill.console.session.SaleBook;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Pickers;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.PlainScreen;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Tabs;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.console.work.Loadable;
import io.seckill.model.Json;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.Payment;
import io.seckill.model.report.Export;
import io.seckill.model.report.OrderDetail;
import io.seckill.model.report.OrderSummary;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class OrdersView implements Screen {
    enum Sheet {
        ORDER_LIST,
        REFUNDS_DUE,
        STATEMENT
    }

    private final OrdersViewModel model;
    private final Tabs<Sheet> tabs;

    public OrdersView(OrdersViewModel model) {
        this.model = model;
        HBox header = Layouts.header(
                tr("Orders"), tr("Every order, and the money behind it"), Pickers.sale(model.scope()), exports());
        tabs = new Tabs<>(header, List.of(Sheet.values()), sheet -> switch (sheet) {
            case ORDER_LIST ->
                new PlainScreen(Layouts.across(orders(), Layouts.width(316, detail())), model::refreshOrders);
            case REFUNDS_DUE -> new PlainScreen(refundsDue(), model.owed()::refresh);
            case STATEMENT -> new StatementView(model);
        });
    }

    private MenuButton exports() {
        MenuButton menu = Ui.menu("export", tr("Export"), Feather.DOWNLOAD);
        menu.textProperty().bind(model.exporting().map(busy -> busy ? tr("Exporting…") : tr("Export")));
        MenuItem advice = Ui.item("export-advice", tr("Choose a sale or a campaign"), () -> {});
        advice.setDisable(true);
        advice.visibleProperty().bind(model.scope().id().isEmpty());
        menu.getItems().add(advice);
        for (Export export : Export.values()) {
            MenuItem item = Ui.item("export-" + Json.name(export), Messages.label(export), () -> model.export(export));
            item.disableProperty().bind(model.scope().id().isEmpty().or(model.exporting()));
            menu.getItems().add(item);
        }
        return menu;
    }

    private VBox orders() {
        Table<OrderSummary> table = new Table<OrderSummary>("orders", tr("Orders"), OrderSummary::orderId)
                .twoLines(
                        tr("Item"),
                        Table.FLEXIBLE,
                        order -> SaleBook.title(order.name(), order.option()),
                        order -> Formats.timestamp(order.createdAt()))
                .text(tr("Shopper"), 160, order -> requireNonNullElse(order.phone(), order.shopperId()))
                .badge(tr("Status"), 108, OrdersView::status, order -> Tone.of(order.status()))
                .number(tr("Amount"), 120, order -> Formats.money(order.amountMinor(), order.currency()));
        table.selected().subscribe(model::open);
        return table.card(
                model.orders(),
                Placeholder.empty(
                        Feather.SHOPPING_BAG, tr("No orders here"), tr("A search needs the whole phone number or id.")),
                Layouts.grow(Ui.search("search", tr("Phone number, order id or shopper id"), model.words()::set)),
                Pickers.filter("status", tr("Any status"), OrderStatus.class, model.status()),
                Ui.iconButton("refresh", tr("Refresh"), Feather.REFRESH_CW, model::refreshOrders));
    }

    private static String status(OrderSummary order) {
        return order.status() == OrderStatus.PAID && order.trackingNumber() != null
                ? tr("Shipped")
                : Messages.label(order.status());
    }

    private VBox detail() {
        Loadable<OrderDetail> detail = model.detail();
        VBox content = Ui.styled(
                Layouts.rebuilt(
                        8,
                        detail.value(),
                        order -> OrderPanel.of(order, model.commands(order).available())),
                "padded");
        Node nothing = Placeholder.of(
                detail,
                model::refreshOrders,
                Placeholder.empty(
                        Feather.FILE_TEXT, tr("No order selected"), tr("Select one to see its payments and history.")));
        return Ui.styled(
                Layouts.column(
                        0,
                        Ui.shownWhen(detail.value().isNull(), Layouts.grow(nothing)),
                        Ui.shownWhen(detail.value().isNotNull(), Layouts.grow(Layouts.scrolling(content)))),
                "panel",
                "flush");
    }

    private VBox refundsDue() {
        Table<Payment> table = new Table<Payment>("refunds", tr("Refunds due"), Payment::id)
                .twoLines(
                        tr("Payment"), Table.FLEXIBLE, Payment::reference, payment -> Messages.label(payment.source()))
                .text(tr("Order"), 290, Payment::orderId)
                .badge(
                        tr("Reason"),
                        160,
                        payment -> payment.reason() == null ? "" : Messages.label(payment.reason()),
                        payment -> Tone.WARNING)
                .text(tr("Received"), 190, payment -> Formats.dateTime(payment.receivedAt()))
                .number(tr("Owed back"), 130, payment -> Formats.money(payment.totalMinor(), payment.currency()));
        return table.card(
                model.owed(),
                Placeholder.empty(
                        Feather.CHECK_CIRCLE,
                        tr("Nothing is owed"),
                        tr("A late, second or wrong payment would be listed here.")),
                Ui.label(tr("Refund each at your payment provider, then mark it here."), Styles.TEXT_MUTED),
                Layouts.spacer(),
                Ui.shownIf(
                        model.workspace().mayRun(),
                        table.action(
                                "mark-refunded",
                                tr("Mark as refunded"),
                                Feather.CORNER_UP_LEFT,
                                payment -> true,
                                model::markRefunded)));
    }

    @Override
    public Node root() {
        return tabs.root();
    }

    @Override
    public void turnTo(String id) {
        model.scope().choose(id);
    }

    @Override
    public void refresh() {
        model.workspace().reloadSales();
        tabs.refresh();
    }
}
