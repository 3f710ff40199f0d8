package io.seckill.console.backup;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.PlainScreen;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.backup.BackupStatus;
import io.seckill.model.backup.LaterTransaction;
import io.seckill.model.backup.LaterTransaction.State;
import io.seckill.model.backup.ProviderList;
import io.seckill.model.backup.RestoreStatus;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import org.kordamp.ikonli.feather.Feather;

/** The schedule's state and, in a shop that was restored, what its backup lacked. */
public final class BackupsView {
    private static final double MEGABYTE = 1 << 20;

    private final BackupsViewModel model;

    private BackupsView(BackupsViewModel model) {
        this.model = model;
    }

    public static Screen of(BackupsViewModel model) {
        BackupsView view = new BackupsView(model);
        ObservableValue<Boolean> restored = model.restore()
                .value()
                .map(status -> status.restoredAt() != null)
                .orElse(false);
        ObservableValue<Boolean> open =
                model.restore().value().map(status -> !status.standby()).orElse(true);
        return new PlainScreen(
                Layouts.column(
                        12,
                        Ui.shownWhen(
                                model.backups().value().isNull(),
                                Placeholder.of(model.backups(), model::load, Layouts.spacer())),
                        Ui.shownWhen(
                                open.map(isOpen -> !isOpen),
                                Layouts.rebuilt(0, model.restore().value(), status -> List.of(view.standby(status)))),
                        Ui.shownWhen(
                                open,
                                Layouts.rebuilt(0, model.backups().value(), status -> List.of(view.schedule(status)))),
                        Ui.shownWhen(restored, Layouts.grow(view.transactions()))),
                model::load,
                model::poll);
    }

    private Node schedule(BackupStatus status) {
        String folder = status.folder();
        if (folder == null) {
            return Layouts.card(
                    Layouts.heading(tr("Scheduled backups"), Ui.badge(tr("Off"), Tone.WARNING)),
                    Ui.note(
                            tr(
                                    "A live shop takes them by itself. Elsewhere, set SECKILL_BACKUP_DIR on the server, or run seckill backup FILE.")));
        }
        return Layouts.card(
                Layouts.row(
                        Ui.label(tr("Scheduled backups"), "panel-title"),
                        Ui.id("backup-state", state(status)),
                        Layouts.spacer(),
                        Ui.shownIf(
                                model.isOwner() && !status.running(),
                                Ui.button("back-up-now", tr("Back up now"), Feather.SAVE, model::backUpNow))),
                notice(Tone.DANGER, status.failure() == null ? "" : tr("The latest try failed: %s", status.failure())),
                Layouts.facts(
                        Layouts.fact(
                                tr("Last good backup"),
                                status.backups().stream()
                                        .findFirst()
                                        .map(last -> Formats.dateTime(last.takenAt()) + " · "
                                                + Formats.decimal(Math.max(0.1, last.bytes() / MEGABYTE)) + " MB")
                                        .orElse(Formats.NONE)),
                        Layouts.fact(
                                tr("Schedule"),
                                tr(
                                        "Every %s. Kept: %s of at most %s",
                                        Formats.length(Duration.ofMinutes(status.everyMinutes())),
                                        Formats.count(status.backups().size()),
                                        Formats.count(status.keep()))),
                        Layouts.fact(tr("Folder on the server"), folder)),
                Ui.note(tr("Copy this folder to another machine regularly, or the backups are lost with this one.")));
    }

    private static Label state(BackupStatus status) {
        if (status.running()) {
            return Ui.badge(tr("Taking one now"), Tone.ACCENT);
        }
        if (status.old()) {
            return Ui.badge(tr("Overdue"), Tone.DANGER);
        }
        return status.backups().isEmpty()
                ? Ui.badge(tr("None yet"), Tone.NEUTRAL)
                : Ui.badge(tr("Up to date"), Tone.SUCCESS);
    }

    private Node standby(RestoreStatus status) {
        return Layouts.card(
                Layouts.row(
                        Ui.label(
                                tr("Restored from the backup of %s", Formats.dateTime(status.backupAt())),
                                "panel-title"),
                        Ui.badge(tr("On standby"), Tone.WARNING),
                        Layouts.spacer(),
                        Ui.shownIf(
                                model.isOwner(),
                                Ui.button(
                                        "reopen",
                                        tr("Reopen the shop"),
                                        Feather.UNLOCK,
                                        model::reopen,
                                        Styles.ACCENT))),
                Ui.note(
                        tr(
                                "The shop has forgotten all that happened since. Decide the payments below, and repeat later changes to stock, staff, bans and erasures. Then an owner reopens it. A trial copy stays as it is.")));
    }

    private Node transactions() {
        Table<LaterTransaction> table = new Table<LaterTransaction>(
                        "later-transactions", tr("Payments and refunds since the backup"), LaterTransaction::id)
                .twoLines(
                        tr("Since the backup"), Table.FLEXIBLE, LaterTransaction::paymentReference, BackupsView::detail)
                .text(tr("Order"), 290, row -> Formats.orNone(row.orderId()))
                .badge(tr("State"), 160, row -> label(row.state()), row -> tone(row.state()))
                .number(
                        tr("Amount"),
                        120,
                        row -> Formats.money(
                                row.refundReference() == null ? row.amountMinor() : -row.amountMinor(), row.currency()))
                .onOpen(model::openOrder);
        CheckBox undecided = Ui.id("only-undecided", new CheckBox(tr("Only those to decide")));
        undecided.selectedProperty().subscribe((_, only) -> model.showOnlyUndecided(only));
        return Layouts.column(
                8,
                Layouts.grow(table.card(
                        model.transactions(),
                        Placeholder.empty(
                                Feather.CHECK_CIRCLE,
                                tr("Nothing found"),
                                tr("The built-in providers' payments and refunds since the backup are listed here.")),
                        undecided,
                        Layouts.spacer(),
                        Ui.shownIf(
                                model.mayRun(),
                                Ui.button(
                                        "read-lists",
                                        tr("Ask the providers now"),
                                        Feather.REFRESH_CW,
                                        model::readLists)),
                        Ui.shownIf(
                                model.mayRun(),
                                table.action(
                                        "decide",
                                        tr("Decide"),
                                        Feather.CHECK,
                                        row -> row.state() == State.UNDECIDED,
                                        model::decide)))),
                Layouts.rebuilt(
                        4,
                        model.restore().value(),
                        status -> status.lists().stream()
                                .map(BackupsView::progress)
                                .toList()));
    }

    private static Node progress(ProviderList list) {
        String provider = Messages.label(list.provider());
        String read = list.readUntil() == null
                ? tr("%s's list has not been read yet.", provider)
                : tr("%s's list has been read up to %s.", provider, Formats.dateTime(list.readUntil()));
        return list.failure() == null ? Ui.note(read) : notice(Tone.WARNING, read + " " + list.failure());
    }

    private static String detail(LaterTransaction row) {
        return Stream.of(
                        row.refundReference() == null ? tr("Payment") : tr("Refund"),
                        Messages.label(row.provider()),
                        row.failure())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" · "));
    }

    private static String label(State state) {
        return switch (state) {
            case RECORDED -> tr("In the books");
            case UNDECIDED -> tr("No order: decide");
            case SETTLED -> tr("Settled by hand");
            case REFUNDING -> tr("Going back");
            case REFUNDED -> tr("Refunded");
            case FAILED -> tr("Failed");
        };
    }

    private static Tone tone(State state) {
        return switch (state) {
            case RECORDED -> Tone.SUCCESS;
            case UNDECIDED -> Tone.WARNING;
            case REFUNDING -> Tone.ACCENT;
            case SETTLED, REFUNDED -> Tone.NEUTRAL;
            case FAILED -> Tone.DANGER;
        };
    }

    private static Label notice(Tone tone, String text) {
        return Ui.notice(tone, new SimpleStringProperty(text));
    }
}
