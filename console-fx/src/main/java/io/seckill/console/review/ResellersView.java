package io.seckill.console.review;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import io.seckill.console.customers.Addresses;
import io.seckill.console.session.Destination;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Pickers;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.review.BuyerGroup;
import io.seckill.model.review.BuyerGroups;
import io.seckill.model.review.GroupedOrder;
import java.util.List;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A sale's groups on the left, and the orders of the chosen one on the right. */
public final class ResellersView implements Screen {

    private static final int GROUPS_WIDTH = 330;

    private final ResellersViewModel model;
    private final Table<BuyerGroup> groups;
    private final VBox root;

    public ResellersView(ResellersViewModel model) {
        this.model = model;
        groups = new Table<BuyerGroup>("buyer-groups", tr("Groups"), ResellersView::identity)
                .twoLines(tr("Group"), Table.FLEXIBLE, ReviewWords::headline, ResellersView::size)
                .number(tr("Units"), 72, group -> Formats.count(group.units()));
        root = Layouts.page(
                Layouts.header(
                        tr("Resellers"),
                        tr("Orders that look like one buyer's"),
                        Pickers.sale(model.sale()),
                        Ui.iconButton("refresh", tr("Refresh"), Feather.REFRESH_CW, model::refresh)),
                Layouts.across(
                        figure("compared", tr("Orders compared"), review -> Formats.count(review.orders())),
                        figure("groups", tr("Groups"), review -> Formats.count(review.groups())),
                        figure("grouped-units", tr("Units that they hold"), review -> Formats.count(review.units())),
                        figure(
                                "household-limit",
                                tr("Limit per household"),
                                review -> review.householdLimit() == null
                                        ? tr("None")
                                        : Formats.count(review.householdLimit()))),
                Placeholder.staleNotice(model.review()),
                Ui.notice(
                        Tone.ACCENT,
                        model.review().value().map(ReviewWords::omissions).orElse("")),
                Layouts.grow(Layouts.across(Layouts.width(GROUPS_WIDTH, groupsCard()), ordersCard())));
        model.review().value().subscribe(review -> show(review == null ? List.of() : review.items()));
    }

    private void show(List<BuyerGroup> items) {
        groups.show(items);
        if (groups.selected().get() == null) {
            groups.view().getSelectionModel().selectFirst();
        }
    }

    private VBox figure(String id, String caption, Function<BuyerGroups, String> value) {
        return Layouts.card(Layouts.figure(id, caption, model.review().value().map(value)));
    }

    private VBox groupsCard() {
        return groups.card(Placeholder.of(
                model.review(),
                model::refresh,
                Placeholder.empty(
                        Feather.CHECK_CIRCLE,
                        tr("No groups"),
                        tr("No two accounts share an address, a mailbox or a recipient."))));
    }

    private VBox ordersCard() {
        ObservableValue<BuyerGroup> group = groups.selected();
        Table<GroupedOrder> orders = new Table<GroupedOrder>("grouped-orders", tr("Orders"), GroupedOrder::orderId)
                .node("", 44, this::tickBox)
                .twoLines(
                        tr("Delivery"), Table.FLEXIBLE, order -> addressLine(order, 1), order -> addressLine(order, 0))
                .text(tr("Account"), 200, ResellersView::account)
                .badge(tr("Status"), 96, ResellersView::status, order -> Tone.of(order.status()))
                .onOpen(order -> model.workspace().open(Destination.ORDERS, order.orderId()));
        group.subscribe(chosen -> orders.show(chosen == null ? List.of() : chosen.orders()));
        Button remove = Ui.button(
                "remove-group", tr("Remove"), Feather.USER_X, () -> model.remove(group.getValue()), Styles.DANGER);
        ObservableValue<Boolean> anyIncluded = Bindings.createBooleanBinding(
                () -> group.getValue() != null
                        && !model.included(group.getValue()).isEmpty(),
                group,
                model.spared());
        return orders.card(
                Placeholder.empty(Feather.USERS, tr("No group selected"), tr("Select one to see its orders.")),
                Layouts.grow(Ui.id(
                        "reasons",
                        Ui.wrapped(Ui.label(group.map(ReviewWords::reasons).orElse(""))))),
                Layouts.spacer(),
                Ui.shownIf(model.workspace().mayRun(), Ui.enabledWhen(anyIncluded, remove)));
    }

    private CheckBox tickBox(GroupedOrder order) {
        CheckBox box = new CheckBox();
        box.setAccessibleText(tr("Include this order"));
        box.setSelected(!model.spared().contains(order.orderId()));
        box.setOnAction(_ -> model.include(order, box.isSelected()));
        return box;
    }

    /** One order can be in a group by its address and in another by its phone. */
    private static String identity(BuyerGroup group) {
        return group.reasons().getFirst().likeness() + group.orders().getFirst().orderId();
    }

    private static String size(BuyerGroup group) {
        return group.waiting() == 0
                ? tr("%s accounts", Formats.count(group.accounts()))
                : tr("%s accounts, %s in line", Formats.count(group.accounts()), Formats.count(group.waiting()));
    }

    private static String addressLine(GroupedOrder order, int line) {
        PostalAddress address = order.address();
        return address == null
                ? (line == 0 ? "" : tr("No address"))
                : Addresses.describe(address).split("\n", 2)[line];
    }

    private static String account(GroupedOrder order) {
        return requireNonNullElse(order.email(), requireNonNullElse(order.phone(), order.shopperId()));
    }

    private static String status(GroupedOrder order) {
        String status = order.shipped() ? tr("Shipped") : Messages.label(order.status());
        return order.quantity() == 1 ? status : status + " × " + order.quantity();
    }

    @Override
    public Node root() {
        return root;
    }

    @Override
    public void turnTo(String id) {
        model.sale().choose(id);
    }

    @Override
    public void refresh() {
        model.refresh();
    }
}
