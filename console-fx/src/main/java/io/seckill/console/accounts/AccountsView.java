package io.seckill.console.accounts;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.text.Formats;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.PlainScreen;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Ui;
import io.seckill.console.work.Loadable;
import io.seckill.model.report.Accounts;
import io.seckill.model.report.AccountsLine;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class AccountsView {

    private static final int AMOUNT_WIDTH = 118;

    /** Two currencies show whole, and more scroll. */
    private static final int TOTALS_HEIGHT = 270;

    private AccountsView() {}

    public static Screen of(AccountsViewModel model) {
        Loadable<Accounts> accounts = model.accounts();
        Table<AccountsLine> days = new Table<AccountsLine>("days", tr("Days"), line -> line.date() + line.currency())
                .text(tr("Day"), Table.FLEXIBLE, line -> Formats.orNone(line.date()))
                .number(tr("Payments"), 90, line -> Formats.count(line.payments()));
        amount(days, tr("Goods"), AccountsLine::goodsMinor);
        amount(days, tr("Delivery"), AccountsLine::shippingMinor);
        amount(days, tr("Tax added"), AccountsLine::taxMinor);
        amount(days, tr("Bought nothing"), AccountsLine::otherMinor);
        amount(days, tr("Given back"), line -> -line.refundedMinor() - line.chargedBackMinor());
        amount(days, tr("Net"), AccountsLine::netMinor);
        accounts.onValue(read -> days.show(read.days().reversed()));
        VBox cards = Layouts.rebuilt(
                12,
                accounts.value(),
                read -> read.totals().stream().map(AccountsView::total).toList());
        ScrollPane totals = Layouts.scrolling(cards);
        totals.minViewportHeightProperty().bind(Bindings.min(cards.heightProperty(), TOTALS_HEIGHT));
        totals.prefViewportHeightProperty().bind(totals.minViewportHeightProperty());
        return new PlainScreen(
                Layouts.page(
                        Layouts.header(
                                tr("Accounts"),
                                tr("What came in and what went back"),
                                Ui.enabledWhen(
                                        accounts.value().isNotNull(),
                                        Ui.button("export-accounts", tr("Export"), Feather.DOWNLOAD, model::export))),
                        Layouts.row(
                                Ui.segments(List.of(AccountsViewModel.Period.values()), model.period()),
                                Ui.iconButton("dates", tr("Choose dates"), Feather.CALENDAR, model::chooseDates),
                                Layouts.spacer(),
                                Ui.id(
                                        "range",
                                        Ui.label(
                                                accounts.value()
                                                        .map(read -> tr(
                                                                "%s to %s, in %s",
                                                                read.from(), read.to(), read.timeZone())),
                                                Styles.TEXT_MUTED))),
                        Placeholder.staleNotice(accounts),
                        Ui.shownWhen(accounts.value().map(read -> !read.totals().isEmpty()), totals),
                        days.card(Placeholder.of(
                                accounts,
                                model::load,
                                Placeholder.empty(
                                        Feather.BOOK_OPEN,
                                        tr("No money moved on these days"),
                                        tr("Rehearsals are not counted."))))),
                model::load);
    }

    private static void amount(Table<AccountsLine> table, String title, ToLongFunction<AccountsLine> minor) {
        table.number(title, AMOUNT_WIDTH, line -> Formats.money(minor.applyAsLong(line), line.currency()));
    }

    private static Node total(AccountsLine line) {
        LongFunction<String> money = minor -> Formats.money(minor, line.currency());
        return Layouts.card(Layouts.across(
                Layouts.width(
                        230,
                        Layouts.figure(
                                "net-" + line.currency(),
                                tr("Net in %s", line.currency()),
                                new SimpleStringProperty(money.apply(line.netMinor())))),
                facts(
                        fact(tr("Goods"), money.apply(line.goodsMinor())),
                        fact(tr("Delivery"), money.apply(line.shippingMinor())),
                        fact(tr("Tax added"), money.apply(line.taxMinor())),
                        fact(tr("Bought nothing"), money.apply(line.otherMinor()))),
                facts(
                        fact(tr("Received"), money.apply(line.receivedMinor())),
                        fact(tr("Refunded"), money.apply(-line.refundedMinor())),
                        fact(tr("Lost in disputes"), money.apply(-line.chargedBackMinor()))),
                facts(
                        fact(tr("Tax in prices"), money.apply(line.includedTaxMinor())),
                        fact(tr("Tax in refunds"), money.apply(-line.refundedTaxMinor())))));
    }

    private static Node fact(String name, String amount) {
        return Layouts.fact(name, Ui.rigid(Ui.label(amount, "fact")));
    }

    private static Region facts(Node... lines) {
        return Ui.styled(Layouts.column(4, lines), "indented");
    }
}
