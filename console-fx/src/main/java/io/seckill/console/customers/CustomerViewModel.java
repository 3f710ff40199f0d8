package io.seckill.console.customers;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.defences.BanForm;
import io.seckill.console.form.Entry;
import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.session.Workspace;
import io.seckill.console.work.Loadable;
import io.seckill.console.work.Pager;
import io.seckill.model.customer.Customer;
import io.seckill.model.customer.CustomerNote;
import io.seckill.model.defence.Ban;
import io.seckill.model.delivery.Erasure;
import io.seckill.model.report.OrderFilter;
import io.seckill.model.report.OrderSummary;
import java.util.function.Consumer;

public final class CustomerViewModel {

    private final Workspace workspace;
    private final String shopperId;
    private final Loadable<Customer> customer;
    private final Pager<OrderSummary> orders;

    public CustomerViewModel(Workspace workspace, String shopperId) {
        this.workspace = workspace;
        this.shopperId = shopperId;
        customer = new Loadable<>(workspace.connection());
        orders = new Pager<>(
                workspace.connection(),
                cursor -> workspace.client().orders().search(new OrderFilter(null, null, shopperId), cursor));
    }

    /** Asks whom to look for, and gives their id. */
    public static void find(Workspace workspace, Consumer<String> found) {
        Form form = workspace.form(tr("Find a customer"));
        Field<String> typed = form.text("q", tr("Email address, phone number or id"), "", 254);
        workspace.show(form.action(
                tr("Find"),
                () -> workspace.client().customers().find(typed.value()).id(),
                found));
    }

    void load() {
        customer.load(() -> workspace.client().customers().get(shopperId));
        orders.refresh();
    }

    void editNote(Customer shown) {
        Form form = workspace.form(tr("Note")).describe(tr("Only staff see it."));
        Field<String> text = form.text("text", tr("Note"), shown.note(), CustomerNote.MAX_LENGTH)
                .look(Entry.Look.PARAGRAPH)
                .optional("");
        workspace.show(form.step(
                tr("Save"), () -> workspace.client().customers().setNote(shopperId, text.valueOr("")), this::load));
    }

    void ban() {
        BanForm.show(workspace, shopperId, this::load);
    }

    void lift(Ban ban) {
        workspace.confirm(
                tr("Lift the ban?"),
                tr("They can sign in and buy again at once."),
                tr("Lift the ban"),
                () -> workspace.client().defence().liftBan(ban.id()),
                this::load);
    }

    void erase() {
        Form form = workspace
                .form(tr("Erase this shopper's data?"))
                .describe(
                        tr(
                                "The account, its addresses, invoice details, notices and your note are deleted for good. Orders and payments stay, without a name."))
                .dangerous();
        Field<Boolean> anyway = form.toggle("evenIfUnshipped", tr("Even if a paid order has not been shipped"), false);
        workspace.show(form.step(
                tr("Erase"),
                () -> workspace.client().orders().eraseShopper(shopperId, new Erasure(anyway.value())),
                this::load));
    }

    Workspace workspace() {
        return workspace;
    }

    Loadable<Customer> customer() {
        return customer;
    }

    Pager<OrderSummary> orders() {
        return orders;
    }
}
