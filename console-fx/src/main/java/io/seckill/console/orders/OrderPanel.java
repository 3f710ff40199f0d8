package io.seckill.console.orders;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import io.seckill.console.customers.Addresses;
import io.seckill.console.customers.Facts;
import io.seckill.console.notices.NoticesPanel;
import io.seckill.console.payments.OrderMoneyPanel;
import io.seckill.console.session.SaleBook;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Ui;
import io.seckill.model.Json;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.report.OrderDetail;
import io.seckill.model.report.OrderSummary;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Separator;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** One order: what it is, what can be done with it, where it goes, its payments and its history. */
final class OrderPanel {
    private static final int BUTTONS = 2;

    private OrderPanel() {}

    /** What stays in sight while the rest scrolls. */
    static List<Node> head(OrderDetail detail, List<OrderCommands.Command> commands) {
        OrderSummary order = detail.order();
        return List.of(
                Layouts.row(
                        Ui.label(Formats.money(order.amountMinor(), order.currency()), "figure"),
                        Layouts.spacer(),
                        Ui.id("order-status", Ui.badge(OrderColumns.status(order), OrderColumns.tone(order)))),
                Ui.wrapped(Ui.label(order.quantity() + " × " + SaleBook.title(order.name(), order.option()), "strong")),
                actions(commands));
    }

    static List<Node> body(OrdersViewModel model, OrderDetail detail, Consumer<String> showCustomer) {
        OrderSummary order = detail.order();
        return List.of(
                Facts.copyable(tr("Order"), order.orderId()),
                Facts.copyable(tr("Tracking number"), order.trackingNumber()),
                Facts.optional(tr("SKU"), order.sku()),
                Facts.optional(tr("Pay by"), order.expiresAt() == null ? null : Formats.dateTime(order.expiresAt())),
                Facts.optional(tr("Reason"), order.reason() == null ? null : Messages.label(order.reason())),
                Facts.optional(
                        tr("Terms accepted"),
                        detail.termsVersion() == null ? null : tr("Version %s", detail.termsVersion())),
                Ui.shownIf(
                        !order.shopperId().isEmpty(), customer(detail, () -> showCustomer.accept(order.shopperId()))),
                Facts.section(
                        tr("Invoice"),
                        Optional.ofNullable(detail.details().invoice()).stream()
                                .map(invoice -> Ui.note(Addresses.describe(invoice)))),
                OrderMoneyPanel.of(model.workspace(), order.orderId(), model::refreshOrders),
                Facts.section(
                        tr("History"),
                        detail.history().stream()
                                .map(step -> Layouts.fact(stepName(step.step()), Formats.timestamp(step.at())))),
                new Separator(),
                NoticesPanel.ofOrder(model.workspace(), order.orderId()));
    }

    private static Node customer(OrderDetail detail, Runnable open) {
        PostalAddress address = detail.details().address();
        return Layouts.column(
                6,
                new Separator(),
                Layouts.heading(
                        tr("Customer"),
                        Ui.button(
                                "open-customer",
                                tr("Their page"),
                                null,
                                open,
                                Styles.FLAT,
                                Styles.SMALL,
                                Styles.ACCENT)),
                Facts.optional(tr("Email"), detail.order().email()),
                Facts.optional(tr("Phone"), detail.order().phone()),
                Ui.unlessEmpty(Ui.note(address == null ? "" : Addresses.describe(address))));
    }

    private static Node actions(List<OrderCommands.Command> commands) {
        HBox row = Layouts.row();
        commands.stream()
                .limit(BUTTONS)
                .forEach(command ->
                        row.getChildren().add(Ui.button(command.id(), command.label(), null, command.ask())));
        if (commands.size() > BUTTONS) {
            MenuItem[] rest = commands.stream()
                    .skip(BUTTONS)
                    .map(command -> Ui.item(command.id(), command.label(), command.ask()))
                    .toArray(MenuItem[]::new);
            MenuButton more =
                    Ui.styled(Ui.menu("more", "", Feather.MORE_HORIZONTAL, rest), Styles.BUTTON_ICON, Tweaks.NO_ARROW);
            more.setAccessibleText(tr("More"));
            row.getChildren().add(more);
        }
        return Ui.shownIf(!commands.isEmpty(), row);
    }

    private static String stepName(String step) {
        return switch (step) {
            case "placed" -> tr("Placed");
            case "shipped" -> tr("Shipped");
            default ->
                Stream.of(OrderStatus.values())
                        .filter(status -> Json.name(status).equals(step))
                        .findFirst()
                        .map(Messages::label)
                        .orElse(step);
        };
    }
}
