package io.seckill.console.orders;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.customers.CustomerView;
import io.seckill.console.customers.CustomerViewModel;
import io.seckill.console.imports.FileImport;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Overlay;
import io.seckill.console.ui.Pickers;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.PlainScreen;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Tabs;
import io.seckill.console.ui.Ui;
import io.seckill.console.work.Loadable;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.report.Export;
import io.seckill.model.report.OrderSummary;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Separator;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class OrdersView implements Screen {
    enum Sheet {
        ORDER_LIST,

        STATEMENT
    }

    private static final String TO_SHIP = "to_ship";
    private static final int DETAIL_WIDTH = 340;

    private final OrdersViewModel model;
    private final Tabs<Sheet> tabs;
    private final TextField search;
    private final StackPane root = new StackPane();

    /** The tabs, or a customer's page in their place. */
    private Screen shown;

    public OrdersView(OrdersViewModel model, Overlay overlay) {
        this.model = model;
        search = Ui.search("search", tr("Order, name, phone, email, payment or tracking number"), model.words()::set);
        HBox header = Layouts.header(
                tr("Orders"),
                tr("Every order, and the money behind it"),
                Pickers.sale(model.scope()),
                Ui.iconButton(
                        "find-customer",
                        tr("Find a customer"),
                        Feather.USER,
                        () -> CustomerViewModel.find(model.workspace(), this::showCustomer)),
                Ui.shownIf(
                        model.workspace().mayRun(),
                        Ui.button(
                                "import-tracking",
                                tr("Import tracking"),
                                Feather.TRUCK,
                                () -> FileImport.choose(model.workspace())
                                        .ifPresent(file -> TrackingImportView.show(
                                                model.workspace(), overlay, file, this::refresh)))),
                exports());
        tabs = new Tabs<>(header, List.of(Sheet.values()), sheet -> switch (sheet) {
            case ORDER_LIST ->
                new PlainScreen(
                        Layouts.across(OrderList.of(model, search), Layouts.width(DETAIL_WIDTH, detail())),
                        model::refreshOrders);

            case STATEMENT -> new StatementView(model);
        });
        shown = tabs;
        root.getChildren().add(tabs.root());
    }

    private void showCustomer(String shopperId) {
        Table<OrderSummary> orders = OrderColumns.statusAndAmount(
                        OrderColumns.item(new Table<>("customer-orders", tr("Orders"), OrderSummary::orderId)))
                .onOpen(order -> turnTo(order.orderId()));
        show(CustomerView.of(new CustomerViewModel(model.workspace(), shopperId), orders, () -> show(tabs)));
    }

    private void show(Screen screen) {
        shown = screen;
        root.getChildren().setAll(screen.root());
        screen.refresh();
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
        MenuItem slips = Ui.item("print-slips", tr("Packing slips to print"), model::printSlips);
        slips.disableProperty().bind(model.exporting());
        menu.getItems().addAll(new SeparatorMenuItem(), slips);
        return menu;
    }

    private VBox detail() {
        Loadable<OrdersViewModel.Opened> detail = model.detail();
        VBox head = Layouts.rebuilt(
                8,
                detail.value(),
                opened -> OrderPanel.head(
                        opened.detail(), model.commands(opened.detail()).available()));
        VBox body = Layouts.rebuilt(
                8, detail.value(), opened -> OrderPanel.body(model, opened.detail(), this::showCustomer));
        VBox content = Layouts.column(
                0,
                Ui.styled(head, "padded"),
                new Separator(),
                Layouts.grow(Layouts.scrolling(Ui.styled(body, "padded"))));
        Node nothing = Placeholder.of(
                detail,
                model::refreshOrders,
                Placeholder.empty(
                        Feather.FILE_TEXT, tr("No order selected"), tr("Select one to see its payments and history.")));
        return Ui.styled(
                Layouts.column(
                        0,
                        Ui.shownWhen(detail.value().isNull(), Layouts.grow(nothing)),
                        Ui.shownWhen(detail.value().isNotNull(), Layouts.grow(content))),
                "panel",
                "flush");
    }

    @Override
    public Node root() {
        return root;
    }

    /** Also takes an order's id, or {@code to_ship}. */
    @Override
    public void turnTo(String id) {
        boolean order = id.startsWith(Ids.ORDER_PREFIX);
        if (order || id.equals(TO_SHIP)) {
            model.scope().choose("");
            model.stage().set(new OrdersViewModel.Listed(null, !order));
            search.setText(order ? id : "");
            tabs.turnTo(Json.name(Sheet.ORDER_LIST));
        } else {
            model.scope().choose(id);
        }
        if (!shown.equals(tabs)) {
            show(tabs);
        }
    }

    @Override
    public void refresh() {
        model.workspace().reloadSales();
        shown.refresh();
    }
}
