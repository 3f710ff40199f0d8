package io.seckill.console.payments;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.session.Destination;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.work.Pager;
import io.seckill.model.client.PaymentsApi;
import io.seckill.model.payment.ComparisonRequest;
import io.seckill.model.payment.DayComparison;
import io.seckill.model.payment.Dispute;
import io.seckill.model.payment.NewRefund;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentRefund;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.payment.RefundState;
import io.seckill.model.provider.ProviderName;
import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

public final class PaymentsViewModel {

    private final Workspace workspace;
    private final Pager<Payment> owed;
    private final Pager<PaymentRefund> refunds;
    private final Pager<Dispute> disputes;
    private final Pager<DayComparison> comparisons;

    public PaymentsViewModel(Workspace workspace) {
        this.workspace = workspace;
        owed = new Pager<>(
                workspace.connection(),
                cursor -> workspace.client().orders().payments(null, PaymentState.OWED, cursor));
        refunds = new Pager<>(workspace.connection(), cursor -> api().refunds(null, cursor));
        disputes = new Pager<>(workspace.connection(), cursor -> api().disputes(cursor));
        comparisons = new Pager<>(workspace.connection(), cursor -> api().comparisons(cursor));
    }

    void showOnlyFailed(boolean only) {
        refunds.search(cursor -> api().refunds(only ? RefundState.FAILED : null, cursor));
    }

    void giveBack(Payment payment) {
        RefundForms.ofPayment(workspace, payment, owed::refresh);
    }

    void markRefunded(Payment payment) {
        workspace.confirm(
                tr("Mark the refund as made?"),
                tr(
                        "This records that %s of payment %s has gone back to the shopper by other means. It moves no money.",
                        owedText(payment), payment.reference()),
                tr("Mark as refunded"),
                () -> workspace.client().orders().markRefunded(payment.id()),
                owed::refresh);
    }

    void sendAgain(PaymentRefund failed) {
        workspace.confirm(
                tr("Send the refund again?"),
                tr(
                        "%s goes to the shopper through the provider. Put the cause of the failure right first.",
                        Formats.money(failed.owedMinor(), failed.currency())),
                tr("Send again"),
                () -> api().refund(failed.paymentId(), new NewRefund(failed.owedMinor(), false)),
                refunds::refresh);
    }

    void compare() {
        Form form = workspace
                .form(tr("Compare a day"))
                .describe(
                        tr(
                                "Payments, refunds and disputes that the books have missed are recorded. Other shops' are left alone."));
        Field<ProviderName> provider = form.choice("provider", tr("Provider"), ProviderName.STRIPE);
        Field<String> day = form.text(
                        "day",
                        tr("Day"),
                        LocalDate.now(ZoneId.systemDefault()).minusDays(1).toString(),
                        10)
                .hint(tr("Stripe's days are in UTC, and the others' in China's time"));
        workspace.show(form.step(
                tr("Compare"),
                () -> api().compare(new ComparisonRequest(provider.value(), day.value())),
                comparisons::refresh));
    }

    void openOrder(@Nullable String orderId) {
        if (orderId != null) {
            workspace.open(Destination.ORDERS, orderId);
        }
    }

    static String owedText(Payment payment) {
        return Formats.money(payment.totalMinor() - payment.refundedMinor(), payment.currency());
    }

    boolean mayRun() {
        return workspace.mayRun();
    }

    Pager<Payment> owed() {
        return owed;
    }

    Pager<PaymentRefund> refunds() {
        return refunds;
    }

    Pager<Dispute> disputes() {
        return disputes;
    }

    Pager<DayComparison> comparisons() {
        return comparisons;
    }

    private PaymentsApi api() {
        return workspace.client().payments();
    }
}
