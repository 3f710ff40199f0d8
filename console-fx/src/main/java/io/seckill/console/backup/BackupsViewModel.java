package io.seckill.console.backup;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.session.Destination;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.work.Loadable;
import io.seckill.console.work.Pager;
import io.seckill.model.backup.BackupStatus;
import io.seckill.model.backup.Decision;
import io.seckill.model.backup.LaterTransaction;
import io.seckill.model.backup.Reopening;
import io.seckill.model.backup.RestoreStatus;
import io.seckill.model.client.BackupsApi;

public final class BackupsViewModel {
    private final Workspace workspace;
    private final Loadable<BackupStatus> backups;
    private final Loadable<RestoreStatus> restore;
    private final Pager<LaterTransaction> transactions;

    public BackupsViewModel(Workspace workspace) {
        this.workspace = workspace;
        backups = new Loadable<>(workspace.connection());
        restore = new Loadable<>(workspace.connection());
        transactions = new Pager<>(workspace.connection(), cursor -> api().transactions(null, cursor));
    }

    void load() {
        backups.load(() -> api().status());
        restore.load(() -> api().restore());
        transactions.refresh();
    }

    void poll() {
        backups.poll(() -> api().status());
        if (restore.get().filter(status -> status.restoredAt() != null).isPresent()) {
            restore.poll(() -> api().restore());
            transactions.poll();
        }
    }

    void backUpNow() {
        workspace.perform(() -> api().backUpNow(), backups::set);
    }

    void readLists() {
        workspace.perform(() -> api().readLists(), _ -> load());
    }

    void showOnlyUndecided(boolean only) {
        transactions.search(cursor -> api().transactions(only ? LaterTransaction.State.UNDECIDED : null, cursor));
    }

    void reopen() {
        int undecided = restore.get().map(RestoreStatus::undecided).orElse(0);
        Form form = workspace
                .form(tr("Reopen the shop?"))
                .describe(tr(
                                "It will sell, end holds, send messages and make refunds again. Two copies of one shop would sell the same stock twice.")
                        + (undecided == 0
                                ? ""
                                : " "
                                        + tr(
                                                "Payments still to decide: %s. A held order that one of them paid for may expire.",
                                                Formats.count(undecided))))
                .dangerous();
        Field<Boolean> gone =
                form.toggle("oldShopIsGone", tr("The old shop, and every other copy, is stopped for good"), false);
        form.require(() -> {
            if (!gone.value()) {
                throw new Invalid(tr("Confirm first that the old shop is gone."));
            }
        });
        workspace.show(form.step(tr("Reopen"), () -> api().reopen(new Reopening(gone.value())), this::load));
    }

    void decide(LaterTransaction payment) {
        Form form = workspace
                .form(tr("Decide this payment"))
                .describe(tr(
                        "%s was paid through %s as %s. Look it up there to see who paid for what. A refund is sent once the shop is reopened.",
                        Formats.money(payment.amountMinor(), payment.currency()),
                        Messages.label(payment.provider()),
                        payment.paymentReference()))
                .dangerous();
        Field<Decision.Remedy> action = form.choice("action", tr("Decision"), Decision.Remedy.REFUND);
        Field<String> order = form.text("orderId", tr("Order"), null, 40)
                .hint(tr("The id of an order that waits for its payment"))
                .shownWhen(() -> action.valueOrNull() == Decision.Remedy.ATTACH);
        workspace.show(form.step(
                tr("Decide"),
                () -> api().decide(payment.id(), new Decision(action.value(), order.valueOrNull())),
                this::load));
    }

    void openOrder(LaterTransaction transaction) {
        if (transaction.orderId() != null) {
            workspace.open(Destination.ORDERS, transaction.orderId());
        }
    }

    boolean mayRun() {
        return workspace.mayRun();
    }

    boolean isOwner() {
        return workspace.isOwner();
    }

    Loadable<BackupStatus> backups() {
        return backups;
    }

    Loadable<RestoreStatus> restore() {
        return restore;
    }

    Pager<LaterTransaction> transactions() {
        return transactions;
    }

    private BackupsApi api() {
        return workspace.client().backups();
    }
}
