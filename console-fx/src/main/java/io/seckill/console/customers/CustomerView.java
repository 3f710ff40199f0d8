package io.seckill.console.customers;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.notices.NoticesPanel;
import io.seckill.console.text.Formats;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.PlainScreen;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.console.work.Loadable;
import io.seckill.model.customer.Customer;
import io.seckill.model.defence.Ban;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.report.OrderSummary;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class CustomerView {

    private CustomerView() {}

    /** The table is filled with the customer's orders. */
    public static Screen of(CustomerViewModel model, Table<OrderSummary> orders, Runnable back) {
        Loadable<Customer> customer = model.customer();
        HBox header = Layouts.row(
                Ui.iconButton("back", tr("Back to orders"), Feather.ARROW_LEFT, back),
                Ui.id("customer-name", Ui.label(customer.value().map(CustomerView::name), "page-title")),
                Layouts.spacer(),
                Layouts.rebuilt(0, customer.value(), shown -> List.of(actions(model, shown))));
        StackPane facts = Placeholder.until(
                customer,
                model::load,
                shown -> List.of(
                        Layouts.card(facts(shown)),
                        Layouts.card(NoticesPanel.ofShopper(model.workspace(), shown.id()))));
        VBox list =
                orders.card(model.orders(), Ui.note(tr("They have no orders.")), Ui.label(tr("Orders"), "panel-title"));
        return new PlainScreen(
                Layouts.page(header, Layouts.grow(Layouts.across(Layouts.width(330, facts), list))), model::load);
    }

    private static String name(Customer customer) {
        return Stream.concat(
                        customer.addresses().stream()
                                .map(saved -> saved.details().address())
                                .filter(Objects::nonNull)
                                .map(PostalAddress::recipient),
                        Stream.of(customer.email(), customer.phone()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(customer.erased() ? tr("An erased customer") : customer.id());
    }

    private static Node actions(CustomerViewModel model, Customer customer) {
        Ban ban = customer.ban();
        return Ui.shownIf(
                model.workspace().mayRun() && !customer.erased(),
                Layouts.row(
                        Ui.button("edit-note", tr("Note"), Feather.EDIT_2, () -> model.editNote(customer)),
                        ban == null
                                ? Ui.button("ban-shopper", tr("Ban"), Feather.SLASH, model::ban)
                                : Ui.button("lift-ban", tr("Lift the ban"), Feather.UNLOCK, () -> model.lift(ban)),
                        Ui.shownIf(
                                model.workspace().isOwner(),
                                Ui.button("erase", tr("Erase their data"), Feather.TRASH_2, model::erase))));
    }

    private static Node[] facts(Customer customer) {
        return new Node[] {
            Ui.notice(Tone.DANGER, new SimpleStringProperty(customer.ban() == null ? "" : describe(customer.ban()))),
            Ui.id("note", Ui.notice(Tone.ACCENT, new SimpleStringProperty(customer.note()))),
            Facts.copyable(tr("Email"), customer.email()),
            Facts.copyable(tr("Phone"), customer.phone()),
            Facts.copyable(tr("Id"), customer.id()),
            Facts.optional(
                    tr("Customer since"), customer.createdAt() == null ? null : Formats.dateTime(customer.createdAt())),
            Layouts.fact(tr("Orders"), Formats.count(customer.orders())),
            Layouts.fact(tr("Paid"), Formats.count(customer.paidOrders())),
            Layouts.fact(tr("Left unpaid"), Formats.count(customer.lapsedOrders())),
            Facts.section(
                    tr("Addresses"),
                    customer.addresses().stream()
                            .map(saved -> saved.details().address())
                            .filter(Objects::nonNull)
                            .map(address -> Ui.note(Addresses.describe(address))))
        };
    }

    private static String describe(Ban ban) {
        return (ban.expiresAt() == null ? tr("Banned.") : tr("Banned until %s.", Formats.dateTime(ban.expiresAt())))
                + (ban.reason() == null ? "" : " " + ban.reason());
    }
}
