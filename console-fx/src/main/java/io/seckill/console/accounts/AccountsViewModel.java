package io.seckill.console.accounts;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.form.Parsers;
import io.seckill.console.session.Workspace;
import io.seckill.console.work.Loadable;
import io.seckill.console.work.SafeFiles;
import io.seckill.model.client.OrdersApi;
import io.seckill.model.report.Accounts;
import java.time.LocalDate;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

public final class AccountsViewModel {

    enum Period {
        THIS_MONTH,
        LAST_MONTH,
        THIS_YEAR,
        CHOSEN_DATES
    }

    private record Range(LocalDate from, LocalDate to) {}

    private final Workspace workspace;
    private final ObjectProperty<Period> period = new SimpleObjectProperty<>(Period.THIS_MONTH);
    private final Loadable<Accounts> accounts;
    private @Nullable Range chosen;

    public AccountsViewModel(Workspace workspace) {
        this.workspace = workspace;
        accounts = new Loadable<>(workspace.connection());
        period.subscribe((before, after) -> {
            if (after == Period.CHOSEN_DATES && chosen == null) {
                chooseDates();
            } else {
                load();
            }
        });
    }

    void load() {
        Period wanted = period.get();
        Range range = chosen;
        accounts.load(() -> {
            if (wanted == Period.CHOSEN_DATES && range != null) {
                return api().accounts(range.from, range.to);
            }
            // Only the server knows what day it is in the shop's time zone.
            Accounts month = api().accounts(null, null);
            LocalDate first = LocalDate.parse(month.from());
            return switch (wanted) {
                case THIS_MONTH, CHOSEN_DATES -> month;
                case LAST_MONTH -> api().accounts(null, first.minusDays(1));
                case THIS_YEAR -> api().accounts(first.withDayOfYear(1), null);
            };
        });
    }

    void chooseDates() {
        Form form = workspace.form(tr("Choose dates")).describe(tr("Both days are included."));
        Field<LocalDate> from = form.entry(
                        "from",
                        tr("First day"),
                        accounts.get().map(Accounts::from).orElse(null),
                        Parsers::date)
                .look(Entry.Look.DATE)
                .narrow();
        Field<LocalDate> to = form.entry(
                        "to", tr("Last day"), accounts.get().map(Accounts::to).orElse(null), Parsers::date)
                .look(Entry.Look.DATE)
                .narrow();
        workspace.show(form.action(tr("Show"), () -> api().accounts(from.value(), to.value()), read -> {
            chosen = new Range(from.value(), to.value());
            period.set(Period.CHOSEN_DATES);
            accounts.set(read);
        }));
    }

    void export() {
        accounts.get()
                .ifPresent(shown -> workspace
                        .desktop()
                        .chooseToSave("accounts-" + shown.from() + "-" + shown.to() + ".csv")
                        .ifPresent(file -> workspace.perform(
                                () -> SafeFiles.save(
                                        api().exportAccounts(
                                                        LocalDate.parse(shown.from()), LocalDate.parse(shown.to())),
                                        file),
                                saved -> workspace.dialogs().inform(tr("Saved %s", saved)))));
    }

    private OrdersApi api() {
        return workspace.client().orders();
    }

    ObjectProperty<Period> period() {
        return period;
    }

    Loadable<Accounts> accounts() {
        return accounts;
    }
}
