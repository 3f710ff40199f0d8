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
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

public final class AccountsView {

    private static final int AMOUNT_WIDTH = 118;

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
        ScrollPane totals = Layouts.scrolling(Layouts.rebuilt(
                12,
                accounts.value(),
                read -> read.totals().stream().map(AccountsView::total).toList()));
        totals.setMaxHeight(290);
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
                        Layouts.fact(tr("Goods"), money.apply(line.goodsMinor())),
                        Layouts.fact(tr("Delivery"), money.apply(line.shippingMinor())),
                        Layouts.fact(tr("Tax added"), money.apply(line.taxMinor())),
                        Layouts.fact(tr("Bought nothing"), money.apply(line.otherMinor()))),
                facts(
                        Layouts.fact(tr("Received"), money.apply(line.receivedMinor())),
                        Layouts.fact(tr("Refunded"), money.apply(-line.refundedMinor())),
                        Layouts.fact(tr("Lost in disputes"), money.apply(-line.chargedBackMinor()))),
                facts(
                        Layouts.fact(tr("Tax in prices"), money.apply(line.includedTaxMinor())),
                        Layouts.fact(tr("Tax in refunds"), money.apply(-line.refundedTaxMinor())))));
    }

    private static Region facts(Node... lines) {
        return Ui.styled(Layouts.column(4, lines), "indented");
    }
}
