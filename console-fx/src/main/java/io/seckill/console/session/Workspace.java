package io.seckill.console.session;

import io.seckill.console.form.Desktop;
import io.seckill.console.form.Dialogs;
import io.seckill.console.form.Form;
import io.seckill.console.work.Loadable;
import io.seckill.console.work.Runner;
import io.seckill.model.Role;
import io.seckill.model.client.AdminClient;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * What every view model works with.
 *
 * @param navigator opens a screen on a sale or a campaign, or with an empty id as it was left
 */
public record Workspace(
        Connection connection,
        Dialogs dialogs,
        Desktop desktop,
        Loadable<SaleBook> sales,
        BiConsumer<Destination, String> navigator) {

    public AdminClient client() {
        return connection.client();
    }

    public boolean mayRun() {
        return connection.may(Role.MERCHANT);
    }

    public boolean isOwner() {
        return connection.may(Role.OWNER);
    }

    public Form form(String title) {
        return new Form(connection, title);
    }

    public void show(Form form) {
        dialogs.show(form);
    }

    /** Does something that needs no confirmation, and says so if it fails. */
    public <T> void perform(Runner.Job<T> job, Consumer<T> done) {
        connection.run(job, done, dialogs::complain);
    }

    /** Asks before a step that cannot be undone. */
    public void confirm(String title, String effect, String verb, Runner.Step step, Runnable done) {
        show(form(title).describe(effect).dangerous().step(verb, step, done));
    }

    public void reloadSales() {
        sales.load(() -> SaleBook.read(client()));
    }

    public void pollSales() {
        Optional<SaleBook> known = sales.get();
        sales.poll(() -> known.isPresent() ? known.get().updated(client()) : SaleBook.read(client()));
    }

    public SaleBook saleBook() {
        return sales.get().orElse(SaleBook.EMPTY);
    }

    public void open(Destination destination, String id) {
        navigator.accept(destination, id);
    }
}
