package io.seckill.console.payments;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.PlainScreen;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Tabs;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.console.work.Pager;
import io.seckill.model.payment.DayComparison;
import io.seckill.model.payment.DayComparison.Difference;
import io.seckill.model.payment.Dispute;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentRefund;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import org.kordamp.ikonli.feather.Feather;

/** Money that is owed, refunds, disputes, and the daily comparison with each provider. */
public final class PaymentsView {

    enum MoneySheet {
        OWED,
        REFUNDS,
        DISPUTES,
        COMPARISON
    }

    private static final int ORDER_WIDTH = 290;

    private final PaymentsViewModel model;

    private PaymentsView(PaymentsViewModel model) {
        this.model = model;
    }

    public static Screen of(PaymentsViewModel model) {
        PaymentsView view = new PaymentsView(model);
        return new Tabs<>(
                Layouts.header(
                        tr("Payments"), tr("Money that goes back, and whether the providers agree with the books")),
                List.of(MoneySheet.values()),
                sheet -> switch (sheet) {
                    case OWED -> screen(view.owed(), model.owed());
                    case REFUNDS -> screen(view.refunds(), model.refunds());
                    case DISPUTES -> screen(view.disputes(), model.disputes());
                    case COMPARISON -> new PlainScreen(view.comparisons(), model.comparisons()::refresh);
                });
    }

    private static Screen screen(Node content, Pager<?> rows) {
        return new PlainScreen(content, rows::refresh, rows::poll);
    }

    private Node owed() {
        Table<Payment> table = new Table<Payment>("owed", tr("Money owed"), Payment::id)
                .twoLines(
                        tr("Payment"), Table.FLEXIBLE, Payment::reference, payment -> Messages.label(payment.source()))
                .text(tr("Order"), ORDER_WIDTH, Payment::orderId)
                .badge(
                        tr("Reason"),
                        160,
                        payment -> payment.reason() == null ? tr("Order refunded") : Messages.label(payment.reason()),
                        _ -> Tone.WARNING)
                .text(tr("Received"), 190, payment -> Formats.dateTime(payment.receivedAt()))
                .number(tr("Owed back"), 120, PaymentsViewModel::owedText)
                .onOpen(payment -> model.openOrder(payment.orderId()));
        return table.card(
                model.owed(),
                Placeholder.empty(
                        Feather.CHECK_CIRCLE,
                        tr("Nothing is owed"),
                        tr("A late, second or wrong payment would be listed here.")),
                advice(tr("A built-in provider's payment goes back by itself. Any other is yours to give back.")),
                Layouts.spacer(),
                Ui.shownIf(
                        model.mayRun(),
                        table.action(
                                "give-back",
                                tr("Give it back"),
                                Feather.SEND,
                                payment -> payment.source().builtIn(),
                                model::giveBack)),
                Ui.shownIf(
                        model.mayRun(),
                        table.action(
                                "mark-refunded",
                                tr("Mark as refunded"),
                                Feather.CORNER_UP_LEFT,
                                _ -> true,
                                model::markRefunded)));
    }

    private Node refunds() {
        Table<PaymentRefund> table = new Table<PaymentRefund>("refunds", tr("Refunds"), PaymentRefund::id)
                .twoLines(tr("Refund"), Table.FLEXIBLE, refund -> Messages.label(refund.origin()), PaymentsView::detail)
                .text(tr("Order"), ORDER_WIDTH, PaymentRefund::orderId)
                .badge(
                        tr("State"),
                        160,
                        refund -> refund.owedMinor() > 0 ? tr("Failed, still owed") : Messages.label(refund.state()),
                        Tones::of)
                .text(tr("Begun"), 190, refund -> Formats.dateTime(refund.createdAt()))
                .number(tr("Amount"), 120, refund -> Formats.money(refund.amountMinor(), refund.currency()))
                .onOpen(refund -> model.openOrder(refund.orderId()));
        CheckBox failed = Ui.id("only-failed", new CheckBox(tr("Only those that failed")));
        failed.selectedProperty().subscribe((_, only) -> model.showOnlyFailed(only));
        return table.card(
                model.refunds(),
                Placeholder.empty(
                        Feather.CORNER_UP_LEFT, tr("No refunds"), tr("Refund an order from the Orders screen.")),
                failed,
                Layouts.spacer(),
                Ui.shownIf(
                        model.mayRun(),
                        table.action(
                                "send-again",
                                tr("Send again"),
                                Feather.SEND,
                                refund -> refund.owedMinor() > 0,
                                model::sendAgain)));
    }

    private static String detail(PaymentRefund refund) {
        return Stream.of(
                        refund.provider() == null ? null : Messages.label(refund.provider()),
                        refund.failure() == null ? refund.reference() : refund.failure())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" · "));
    }

    private Node disputes() {
        Table<Dispute> table = new Table<Dispute>("disputes", tr("Disputes"), Dispute::id)
                .twoLines(
                        tr("Dispute"),
                        Table.FLEXIBLE,
                        Dispute::reference,
                        dispute -> Messages.label(dispute.provider()) + " · " + Formats.orNone(dispute.reason()))
                .text(tr("Order"), ORDER_WIDTH, Dispute::orderId)
                .badge(
                        tr("State"),
                        160,
                        dispute -> Messages.label(dispute.state()),
                        dispute -> Tones.of(dispute.state()))
                .text(tr("Begun"), 190, dispute -> Formats.dateTime(dispute.openedAt()))
                .number(tr("Amount"), 120, dispute -> Formats.money(dispute.amountMinor(), dispute.currency()))
                .onOpen(dispute -> model.openOrder(dispute.orderId()));
        return table.card(
                model.disputes(),
                Placeholder.empty(
                        Feather.CHECK_CIRCLE,
                        tr("No disputes"),
                        tr("A payment that a shopper's bank asks back would be listed here.")),
                advice(
                        tr(
                                "Answer a dispute at the provider. Until it is won, its order is neither packed nor refunded.")));
    }

    private Node comparisons() {
        Table<DayComparison> days = new Table<DayComparison>(
                        "comparisons", tr("Days"), made -> made.day() + made.provider())
                .twoLines(tr("Day"), Table.FLEXIBLE, DayComparison::day, made -> Messages.label(made.provider()))
                .text(tr("Compared"), 190, made -> Formats.dateTime(made.comparedAt()))
                .number(tr("Matched"), 130, made -> Formats.count(made.matched()))
                .number(tr("Missed, now recorded"), 190, made -> Formats.count(made.recorded()))
                .badge(
                        tr("Result"),
                        180,
                        made -> made.unexplained() == 0
                                ? tr("Agrees")
                                : tr("%s unexplained", Formats.count(made.unexplained())),
                        made -> made.unexplained() == 0 ? Tone.SUCCESS : Tone.DANGER);
        Table<Difference> findings = new Table<Difference>("findings", tr("Findings"), finding -> finding)
                .badge(
                        tr("Finding"),
                        270,
                        finding -> Messages.label(finding.kind()),
                        finding -> finding.kind().recorded() ? Tone.NEUTRAL : Tone.DANGER)
                .text(tr("Payment"), Table.FLEXIBLE, Difference::reference)
                .text(tr("Order"), ORDER_WIDTH, finding -> Formats.orNone(finding.orderId()))
                .number(tr("Amount"), 120, finding -> Formats.money(finding.amountMinor(), finding.currency()))
                .onOpen(finding -> model.openOrder(finding.orderId()));
        days.selected().subscribe(made -> findings.show(made == null ? List.of() : made.findings()));
        return Layouts.column(
                12,
                Layouts.grow(days.card(
                        model.comparisons(),
                        Placeholder.empty(
                                Feather.CALENDAR,
                                tr("No day has been compared"),
                                tr("Each is, once it is over and the provider has its list.")),
                        advice(tr("The provider's own list of transactions, held against the books")),
                        Layouts.spacer(),
                        Ui.shownIf(
                                model.mayRun(),
                                Ui.button("compare", tr("Compare a day"), Feather.REFRESH_CW, model::compare)))),
                Layouts.grow(findings.card(
                        Ui.label(tr("Nothing to show"), Styles.TEXT_MUTED),
                        advice(tr("What the selected day's comparison found")))));
    }

    private static Node advice(String text) {
        return Ui.label(text, Styles.TEXT_MUTED);
    }
}
