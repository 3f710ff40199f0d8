package io.seckill.console.payments;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import io.seckill.console.customers.Facts;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Ui;
import io.seckill.console.work.Loadable;
import io.seckill.model.payment.Dispute;
import io.seckill.model.payment.OrderMoney;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentAttempt;
import io.seckill.model.payment.PaymentRefund;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.provider.ProviderMode;
import java.util.List;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** An order's payments, refunds, disputes and attempts, for a narrow pane of details. */
public final class OrderMoneyPanel {

    private final Workspace workspace;
    private final String orderId;
    private final Runnable changed;
    private final Loadable<OrderMoney> money;

    private OrderMoneyPanel(Workspace workspace, String orderId, Runnable changed) {
        this.workspace = workspace;
        this.orderId = orderId;
        this.changed = changed;
        money = new Loadable<>(workspace.connection());
    }

    /** It loads by itself. */
    public static Node of(Workspace workspace, String orderId, Runnable changed) {
        OrderMoneyPanel panel = new OrderMoneyPanel(workspace, orderId, changed);
        panel.load();
        return Layouts.rebuilt(8, panel.money.value(), panel::sections);
    }

    private void load() {
        money.load(() -> workspace.client().payments().ofOrder(orderId));
    }

    private List<Node> sections(OrderMoney all) {
        return List.of(
                Facts.section(tr("Payments"), all.payments().stream().map(payment -> payment(payment, all))),
                Facts.section(tr("Refunds"), all.refunds().stream().map(OrderMoneyPanel::refund)),
                Facts.section(tr("Disputes"), all.disputes().stream().map(OrderMoneyPanel::dispute)),
                Facts.section(tr("Attempts to pay"), all.attempts().stream().map(OrderMoneyPanel::attempt)));
    }

    private Node payment(Payment payment, OrderMoney all) {
        String parts = payment.totalMinor() == payment.amountMinor()
                ? null
                : tr(
                        "Goods %s, delivery %s, added tax %s",
                        Formats.money(payment.amountMinor(), payment.currency()),
                        Formats.money(payment.shippingMinor(), payment.currency()),
                        Formats.money(payment.taxMinor(), payment.currency()));
        Runnable refund = () -> RefundForms.ofPayment(workspace, payment, () -> {
            load();
            changed.run();
        });
        return Layouts.column(
                4,
                line(
                        Formats.money(payment.totalMinor(), payment.currency()),
                        Messages.label(payment.source()) + " · " + payment.reference(),
                        Ui.badge(Messages.label(payment.state()), Tones.of(payment.state())),
                        payment.reason() == null ? parts : Messages.label(payment.reason())),
                // The order's own command refunds the payment that keeps it paid.
                Ui.shownIf(
                        workspace.mayRun() && payment.state() == PaymentState.OWED && all.leftMinor(payment) > 0,
                        Ui.button("give-back", tr("Give it back"), null, refund, Styles.SMALL)));
    }

    private static Node refund(PaymentRefund refund) {
        return line(
                Formats.money(refund.amountMinor(), refund.currency()),
                Messages.label(refund.origin()) + " · " + Formats.dateTime(refund.createdAt()),
                Ui.badge(Messages.label(refund.state()), Tones.of(refund)),
                refund.failure());
    }

    private static Node dispute(Dispute dispute) {
        return line(
                Formats.money(dispute.amountMinor(), dispute.currency()),
                dispute.reference(),
                Ui.badge(Messages.label(dispute.state()), Tones.of(dispute.state())),
                dispute.reason());
    }

    private static Node attempt(PaymentAttempt attempt) {
        String provider = Messages.label(attempt.provider());
        return line(
                Formats.money(attempt.totalMinor(), attempt.currency()),
                (attempt.mode() == ProviderMode.TEST ? tr("%s, test mode", provider) : provider) + " · "
                        + Formats.dateTime(attempt.createdAt()),
                Ui.badge(Messages.label(attempt.state()), Tones.of(attempt.state())),
                attempt.failure());
    }

    private static Node line(String amount, String beneath, Node badge, @Nullable String note) {
        return Layouts.column(
                2,
                Layouts.row(Layouts.twoLines(amount, beneath), Layouts.spacer(), badge),
                Ui.unlessEmpty(Ui.note(requireNonNullElse(note, ""))));
    }
}
