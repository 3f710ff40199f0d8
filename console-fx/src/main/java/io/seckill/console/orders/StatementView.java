package io.seckill.console.orders;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.text.Formats;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Meter;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.report.ArticleSold;
import io.seckill.model.report.Statement;
import io.seckill.model.report.StatementLine;
import io.seckill.model.report.VariantSold;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import javafx.beans.property.SimpleStringProperty;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A sale's money, in which received = kept + refunded + owed. */
final class StatementView implements Screen {
    private final OrdersViewModel model;
    private final StackPane root;

    StatementView(OrdersViewModel model) {
        this.model = model;
        Node nothing = Placeholder.empty(
                Feather.FILE_TEXT,
                tr("Choose a sale or a campaign"),
                tr("Its statement shows what was received, kept, refunded and owed."));
        root = Placeholder.until(model.statement(), model::loadStatement, nothing, StatementView::parts);
        model.scope().id().subscribe((before, after) -> model.loadStatement());
    }

    private static List<Node> parts(OrdersViewModel.Takings takings) {
        Statement statement = takings.statement();
        List<Node> parts = new ArrayList<>();
        parts.add(Layouts.across(
                Layouts.figureCard("paid-orders", tr("Paid orders"), Formats.count(statement.paidOrders())),
                Layouts.figureCard("paid-units", tr("Paid units"), Formats.count(statement.paidUnits())),
                Layouts.figureCard(
                        "unshipped",
                        tr("Still to ship"),
                        Formats.count(statement.paidOrders() - statement.shippedOrders())),
                (statement.balanced() ? Tone.SUCCESS : Tone.DANGER)
                        .on(Layouts.figureCard(
                                "balanced",
                                tr("Payments against orders"),
                                statement.balanced() ? tr("Balanced") : tr("Off")))));
        statement.lines().stream().map(StatementView::money).forEach(parts::add);
        takings.goods().items().stream().map(StatementView::article).forEach(parts::add);
        return parts;
    }

    private static Node article(ArticleSold article) {
        VBox card = Layouts.card(sold(
                Ui.label(article.name(), "panel-title"),
                article.paidUnits(),
                article.shippedUnits(),
                Formats.money(article.goodsMinor(), article.currency())));
        if (article.variants().size() > 1) {
            card.getChildren().add(new Separator());
            for (VariantSold variant : article.variants()) {
                card.getChildren()
                        .add(sold(
                                Ui.label(
                                        variant.option() == null
                                                ? variant.sku()
                                                : variant.option() + "  ·  " + variant.sku()),
                                variant.paidUnits(),
                                variant.shippedUnits(),
                                Formats.money(variant.goodsMinor(), article.currency())));
            }
        }
        return card;
    }

    private static Node sold(Label name, long paidUnits, long shippedUnits, String money) {
        Label amount = Layouts.width(140, Ui.label(money, "strong"));
        amount.setAlignment(Pos.CENTER_RIGHT);
        return Layouts.row(
                name,
                Layouts.spacer(),
                Ui.rigid(Ui.label(
                        tr("%s paid, %s shipped", Formats.count(paidUnits), Formats.count(shippedUnits)),
                        Styles.TEXT_MUTED)),
                amount);
    }

    private static Node money(StatementLine line) {
        LongFunction<String> money = minor -> Formats.money(minor, line.currency());
        double received = (double) Math.max(1, line.receivedMinor());
        Meter meter = new Meter(14);
        meter.show(List.of(
                new Meter.Share(Tone.SUCCESS, line.keptMinor() / received),
                new Meter.Share(Tone.NEUTRAL, line.refundedMinor() / received),
                new Meter.Share(Tone.WARNING, line.owedMinor() / received)));
        return Layouts.card(
                Layouts.figure(
                        "received",
                        tr("Received in %s payments", Formats.count(line.payments())),
                        new SimpleStringProperty(money.apply(line.receivedMinor()))),
                meter,
                total(tr("Kept"), Tone.SUCCESS, money.apply(line.keptMinor())),
                Ui.styled(
                        Layouts.column(
                                6,
                                Layouts.fact(tr("Goods"), money.apply(line.keptGoodsMinor())),
                                Layouts.fact(tr("Shipping"), money.apply(line.keptShippingMinor())),
                                Layouts.fact(tr("Tax"), money.apply(line.keptTaxMinor()))),
                        "indented"),
                new Separator(),
                total(tr("Refunded"), Tone.NEUTRAL, money.apply(line.refundedMinor())),
                new Separator(),
                total(tr("Owed back"), Tone.WARNING, money.apply(line.owedMinor())));
    }

    private static Node total(String name, Tone tone, String amount) {
        return Layouts.row(
                tone.on(Ui.styled(new Region(), "dot")),
                Ui.label(name, "strong"),
                Layouts.spacer(),
                Ui.label(amount, "level"));
    }

    @Override
    public Node root() {
        return root;
    }

    @Override
    public void refresh() {
        model.loadStatement();
    }
}
