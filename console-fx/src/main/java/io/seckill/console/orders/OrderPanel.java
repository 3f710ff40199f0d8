package io.seckill.console.orders;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import io.seckill.console.session.SaleBook;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.Json;
import io.seckill.model.delivery.InvoiceDetails;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.report.OrderDetail;
import io.seckill.model.report.OrderSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Separator;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One order: what it is, what can be done with it, where it goes, its payments and its history. */
final class OrderPanel {
    private static final int BUTTONS = 2;

    private OrderPanel() {}

    static List<Node> of(OrderDetail detail, List<OrderCommands.Command> commands) {
        OrderSummary order = detail.order();
        List<Node> parts = new ArrayList<>(List.of(
                Layouts.row(
                        Ui.label(Formats.money(order.amountMinor(), order.currency()), "figure"),
                        Layouts.spacer(),
                        Ui.id("order-status", Ui.badge(Messages.label(order.status()), Tone.of(order.status())))),
                Ui.wrapped(Ui.label(order.quantity() + " × " + SaleBook.title(order.name(), order.option()), "strong")),
                actions(commands),
                new Separator(),
                copyable(tr("Order"), order.orderId()),
                copyable(tr("Shopper"), order.shopperId()),
                copyable(tr("Phone"), order.phone()),
                copyable(tr("SKU"), order.sku()),
                copyable(tr("Tracking number"), order.trackingNumber()),
                optional(
                        tr("Pay by"),
                        order.status() == OrderStatus.HELD && order.expiresAt() != null
                                ? Formats.dateTime(order.expiresAt())
                                : null),
                optional(tr("Reason"), order.reason() == null ? null : Messages.label(order.reason()))));
        PostalAddress address = detail.details().address();
        if (address != null) {
            section(
                    parts,
                    tr("Delivery"),
                    Stream.of(Ui.note(join(", ", address.recipient(), address.phone()) + "\n"
                            + join(
                                    ", ",
                                    address.line1(),
                                    address.line2(),
                                    address.city(),
                                    address.region(),
                                    address.postalCode(),
                                    address.country()))));
        }
        InvoiceDetails invoice = detail.details().invoice();
        if (invoice != null) {
            section(
                    parts,
                    tr("Invoice"),
                    Stream.of(Ui.note(join("\n", invoice.title(), invoice.taxNumber(), invoice.email()))));
        }
        section(parts, tr("Payments"), detail.payments().stream().map(OrderPanel::payment));
        section(
                parts,
                tr("History"),
                detail.history().stream()
                        .map(step -> Layouts.fact(stepName(step.step()), Formats.timestamp(step.at()))));
        return parts;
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

    private static Node payment(Payment payment) {
        return Layouts.row(
                Layouts.twoLines(
                        Formats.money(payment.totalMinor(), payment.currency()),
                        Messages.label(payment.source()) + " · " + payment.reference()),
                Layouts.spacer(),
                Ui.badge(
                        Messages.label(payment.state()),
                        payment.state() == PaymentState.KEPT
                                ? Tone.SUCCESS
                                : payment.state() == PaymentState.OWED ? Tone.WARNING : Tone.NEUTRAL));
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

    private static void section(List<Node> parts, String title, Stream<? extends Node> lines) {
        List<? extends Node> content = lines.toList();
        if (!content.isEmpty()) {
            parts.addAll(List.of(new Separator(), Ui.label(title, "panel-title")));
            parts.addAll(content);
        }
    }

    private static Node optional(String name, @Nullable String value) {
        return Ui.shownIf(value != null, Layouts.fact(name, Formats.orNone(value)));
    }

    private static Node copyable(String name, @Nullable String value) {
        TextField text = Layouts.grow(Ui.styled(new TextField(value), "plain"));
        text.setEditable(false);
        text.setAccessibleText(name);
        return Ui.shownIf(
                value != null && !value.isEmpty(), Layouts.row(Ui.rigid(Ui.label(name, Styles.TEXT_MUTED)), text));
    }

    private static String join(String separator, @Nullable String... parts) {
        return Stream.of(parts).filter(part -> part != null && !part.isEmpty()).collect(Collectors.joining(separator));
    }
}
