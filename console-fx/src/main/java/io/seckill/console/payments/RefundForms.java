package io.seckill.console.payments;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.model.payment.NewRefund;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.payment.Refund;
import io.seckill.model.payment.RefundState;
import io.seckill.model.payment.SaleRefund;
import java.util.List;
import java.util.function.ToIntFunction;

/** The dialogs that give money back. */
public final class RefundForms {

    private RefundForms() {}

    private static String total(List<SaleRefund> begun, ToIntFunction<SaleRefund> count) {
        return Formats.count(begun.stream().mapToInt(count).sum());
    }

    /** For some or all of one payment. */
    public static void ofPayment(Workspace workspace, Payment payment, Runnable changed) {
        String paid = Formats.money(payment.totalMinor(), payment.currency());
        Form form = workspace
                .form(payment.source().builtIn() ? tr("Refund this payment?") : tr("Record a refund?"))
                .describe(
                        payment.source().builtIn()
                                ? tr(
                                        "%s was paid. The refund goes to the shopper through %s, and cannot be taken back.",
                                        paid, Messages.label(payment.source()))
                                : tr(
                                        "%s was paid outside Seckill, which moves no money for it. Give it back yourself, and record that here.",
                                        paid))
                .dangerous();
        Field<Long> amount = form.money("amountMinor", tr("Amount"), null, payment.currency())
                .optional("")
                .hint(tr("Leave it empty for all that is left"));
        boolean hasUnits = payment.reason() == null && payment.state() == PaymentState.KEPT;
        Field<Boolean> restock = form.toggle("restock", tr("End the order, and put its units back in stock"), false)
                .shownWhen(() -> hasUnits);
        workspace.show(form.action(
                payment.source().builtIn() ? tr("Refund") : tr("Record the refund"),
                () -> workspace
                        .client()
                        .payments()
                        .refund(payment.id(), new NewRefund(amount.valueOrNull(), restock.valueOr(false))),
                refund -> {
                    if (refund.state() == RefundState.PENDING) {
                        workspace
                                .dialogs()
                                .inform(tr(
                                        "%s is on its way back",
                                        Formats.money(refund.amountMinor(), refund.currency())));
                    }
                    changed.run();
                }));
    }

    public static void ofSale(Workspace workspace, String saleId, Runnable changed) {
        ofSales(workspace, List.of(saleId), changed);
    }

    /** For all of some sales that have ended, such as an article's sizes. */
    public static void ofSales(Workspace workspace, List<String> saleIds, Runnable changed) {
        Form form = workspace
                .form(tr("Refund every order of this sale?"))
                .describe(
                        tr(
                                "Unpaid orders are cancelled, and every paid one is refunded in full, even if it has been shipped. This cannot be taken back."))
                .dangerous();
        Field<Boolean> restock = form.toggle("restock", tr("Put the units that were not shipped back in stock"), true);
        workspace.show(form.action(
                tr("Refund all"),
                () -> saleIds.stream()
                        .map(id -> workspace.client().payments().refundSale(id, new Refund(restock.value())))
                        .toList(),
                begun -> {
                    workspace.show(workspace
                            .form(tr("The refunds have begun"))
                            .describe(tr(
                                    "Going back through a provider: %s. For you to give back, and listed as owed: %s. Left alone because of a dispute: %s. Unpaid and being cancelled: %s.",
                                    total(begun, SaleRefund::refunds),
                                    total(begun, SaleRefund::leftToStaff),
                                    total(begun, SaleRefund::disputed),
                                    total(begun, SaleRefund::holds))));
                    changed.run();
                }));
    }
}
