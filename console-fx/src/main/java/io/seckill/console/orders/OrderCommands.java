package io.seckill.console.orders;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.payments.RefundForms;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.model.client.OrdersApi;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.delivery.Shipment;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.NewPayment;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.payment.Receipt;
import io.seckill.model.report.OrderDetail;
import io.seckill.model.report.OrderSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** What staff can do to one order. */
final class OrderCommands {
    record Command(String id, String label, Runnable ask) {}

    private final Workspace workspace;
    private final OrderSummary order;
    private final DeliveryDetails details;
    private final List<Payment> payments;
    private final Runnable changed;

    OrderCommands(Workspace workspace, OrderDetail detail, Runnable changed) {
        this.workspace = workspace;
        this.order = detail.order();
        this.details = detail.details();
        this.payments = detail.payments();
        this.changed = changed;
    }

    /** Those that the order's status and the user's role allow, the likeliest first. */
    List<Command> available() {
        List<Command> commands = new ArrayList<>();
        boolean held = order.status() == OrderStatus.HELD;
        boolean paid = order.status() == OrderStatus.PAID;
        if (held) {
            commands.add(new Command("mark-paid", tr("Mark paid"), this::markPaid));
        }
        if (Selection.cancellable(order)) {
            commands.add(new Command("cancel-order", tr("Cancel the order"), this::cancel));
        }
        if (paid) {
            commands.add(new Command(
                    "ship", order.trackingNumber() == null ? tr("Mark shipped") : tr("Correct tracking"), this::ship));
        }
        payments.stream()
                .filter(payment -> payment.state() == PaymentState.KEPT)
                .findFirst()
                .ifPresent(payer -> commands.add(
                        new Command("refund", tr("Refund"), () -> RefundForms.ofPayment(workspace, payer, changed))));
        if ((held || paid) && order.trackingNumber() == null) {
            commands.add(new Command("correct-address", tr("Correct the address"), this::correctAddress));
        }
        return workspace.mayRun() ? commands : List.of();
    }

    private void markPaid() {
        Form form = workspace
                .form(tr("Record a payment"))
                .describe(tr(
                        "For money that reached you outside the checkout. Any amount for the goods other than %s is listed as a refund due.",
                        Formats.money(order.amountMinor(), order.currency())));
        Field<String> reference = form.text("reference", tr("Reference"), "", 200)
                .hint(tr("The bank's or the provider's id for this payment"));
        Field<Long> goods = form.money("amountMinor", tr("Goods"), order.amountMinor(), order.currency());
        Field<Long> shipping = form.money("shippingMinor", tr("Shipping"), null, order.currency())
                .optional("0")
                .narrow();
        Field<Long> tax = form.money("taxMinor", tr("Tax"), null, order.currency())
                .optional("0")
                .narrow();
        workspace.show(form.action(
                tr("Mark paid"),
                () -> api().pay(
                                order.orderId(),
                                new NewPayment(
                                        reference.value(),
                                        goods.value(),
                                        shipping.valueOr(0L),
                                        tax.valueOr(0L),
                                        order.currency())),
                this::paid));
    }

    private void paid(Receipt receipt) {
        if (receipt.reason() == null) {
            workspace.dialogs().inform(tr("The order is paid"));
        } else {
            workspace.show(workspace
                    .form(tr("The payment did not pay the order"))
                    .describe(
                            tr("It is listed under Payments, as owed. Reason: %s.", Messages.label(receipt.reason()))));
        }
        changed.run();
    }

    private void cancel() {
        String effect = order.status() == OrderStatus.HELD
                ? tr(
                        "Its units (%s) go back on sale. A payment that arrives afterwards is owed back.",
                        order.quantity())
                : tr("The shopper loses their place.");
        workspace.confirm(
                tr("Cancel this order?"), effect, tr("Cancel the order"), () -> api().cancel(order.orderId()), changed);
    }

    private void ship() {
        Form form = workspace
                .form(tr("Mark shipped"))
                .describe(tr("The shopper sees the tracking number, and the address can no longer change."));
        Field<String> tracking = form.text(
                        "trackingNumber", tr("Tracking number"), order.trackingNumber(), Shipment.MAX_NUMBER_LENGTH)
                .optional(tr("None"));
        workspace.show(form.step(
                tr("Mark shipped"),
                () -> api().ship(List.of(new Shipment(order.orderId(), tracking.valueOrNull()))),
                changed));
    }

    private void correctAddress() {
        PostalAddress old = requireNonNullElse(
                details.address(),
                new PostalAddress("", requireNonNullElse(order.phone(), ""), "", null, "", "", null, null));
        Form form = workspace
                .form(tr("Correct the address"))
                .describe(
                        order.status() == OrderStatus.PAID
                                ? tr("What was paid for delivery and tax stays as it is.")
                                : tr("A payment that the shopper has begun is closed, since its total may change."));
        Field<String> recipient = form.text("address.recipient", tr("Recipient"), old.recipient(), 100)
                .narrow();
        Field<String> phone =
                form.text("address.phone", tr("Phone"), old.phone(), 32).narrow();
        Field<String> line1 = form.text("address.line1", tr("Street"), old.line1(), 200);
        Field<String> line2 =
                form.text("address.line2", tr("Second line"), old.line2(), 200).optional(tr("Optional"));
        Field<String> city = form.text("address.city", tr("City"), old.city(), 100)
                .optional("")
                .narrow();
        Field<String> postalCode = form.text("address.postalCode", tr("Postal code"), old.postalCode(), 20)
                .optional(tr("Optional"))
                .narrow();
        Field<String> region = form.text("address.region", tr("Province or state"), old.region(), 100)
                .optional(tr("Optional"))
                .narrow();
        Field<String> country = form.text("address.country", tr("Country code"), old.country(), 2)
                .narrow();
        boolean limited = workspace
                .saleBook()
                .group(order.saleId())
                .filter(group -> group.has(sale -> sale.householdLimit() != null))
                .isPresent();
        Field<Boolean> overLimit = form.toggle("evenIfOverLimit", tr("Even if that household is at its limit"), false)
                .shownWhen(() -> limited);
        Supplier<PostalAddress> typed = () -> new PostalAddress(
                recipient.value(),
                phone.value(),
                country.value().toUpperCase(Locale.ROOT),
                region.valueOrNull(),
                city.valueOr(""),
                line1.value(),
                line2.valueOrNull(),
                postalCode.valueOrNull());
        workspace.show(form.step(
                tr("Save"),
                () -> api().correctDetails(
                                order.orderId(),
                                new DeliveryDetails(typed.get(), details.invoice()),
                                overLimit.valueOr(false)),
                changed));
    }

    private OrdersApi api() {
        return workspace.client().orders();
    }
}
