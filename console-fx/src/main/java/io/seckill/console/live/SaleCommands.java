package io.seckill.console.live;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.session.SaleBook;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.model.client.SalesApi;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleAction;
import io.seckill.model.sale.SaleState;
import io.seckill.model.sale.StockChange;
import java.util.UUID;

/** What staff can do to a running sale. Each command first says what it will cause. */
public final class SaleCommands {
    private final Workspace workspace;
    private final Sale sale;
    private final long available;
    private final Runnable done;

    /** @param available the units that nobody holds, as last known */
    public SaleCommands(Workspace workspace, Sale sale, long available, Runnable done) {
        this.available = available;
        this.workspace = workspace;
        this.sale = sale;
        this.done = done;
    }

    void pause() {
        ask(
                SaleAction.PAUSE,
                tr("Pause %s?", title()),
                tr("Pause"),
                tr("Nobody can buy until you resume. Held orders can still be paid, and the sale still ends on time."));
    }

    void resume() {
        ask(
                SaleAction.RESUME,
                tr("Resume %s?", title()),
                tr("Resume"),
                tr("Shoppers can buy the remaining %s units again at once.", Formats.count(available)));
    }

    public void end() {
        String effect;
        if (sale.state() == SaleState.ENDED) {
            effect = tr("The waitlist closes, and the unsold units go back to the product. This cannot be undone.");
        } else if (sale.allocation() == Allocation.DRAW) {
            effect = tr("Entries close now and the winners are drawn. The waitlist stays open. This cannot be undone.");
        } else {
            effect = tr(
                    "Nobody can buy any more, and the %s unsold units go back to the product. Held orders can still be paid. This cannot be undone.",
                    Formats.count(available));
        }
        ask(SaleAction.END, tr("End %s?", title()), tr("End"), effect);
    }

    void restock() {
        Form form = workspace.form(tr("Change the stock of %s", title()));
        Field<Integer> delta = form.whole("delta", tr("Units to add"), null, -NewSale.MAX_STOCK, NewSale.MAX_STOCK)
                .hint(tr("A negative number takes units out, but never those that shoppers hold."));
        form.onChange(() -> form.describe(restockEffect(delta.valueOr(0))));
        // The same for each try of the same number, so that repeating it after a lost answer adds nothing twice.
        String operation = UUID.randomUUID().toString();
        workspace.show(form.step(
                tr("Change the stock"),
                () -> api().changeStock(sale.id(), new StockChange(delta.value(), operation + "_" + delta.value())),
                done));
    }

    private String restockEffect(int delta) {
        String after = Formats.count((long) sale.stock() + delta);
        if (delta == 0) {
            return tr("The sale has %s units.", Formats.count(sale.stock()));
        }
        return delta > 0
                ? tr("%s units move from the product into the sale, which then has %s.", Formats.count(delta), after)
                : tr("%s units go back to the product, and the sale then has %s.", Formats.count(-delta), after);
    }

    void giveOutsideValue() {
        Form form = workspace
                .form(tr("Enter the outside value"))
                .describe(tr(
                        "The draw was announced to use: %s. The winners follow from what you type, and it cannot be changed.",
                        String.valueOf(sale.outsideSource())))
                .dangerous();
        Field<String> value = form.text("outsideValue", tr("Outside value"), "", 200);
        workspace.show(form.step(tr("Draw the winners"), () -> api().giveOutsideValue(sale.id(), value.value()), done));
    }

    private void ask(SaleAction action, String title, String verb, String effect) {
        Form form = workspace.form(title).describe(effect);
        String campaignId = sale.campaignId();
        Field<Boolean> whole = form.toggle("whole-campaign", tr("Do the same to every sale of its campaign"), false)
                .shownWhen(() -> campaignId != null);
        form.onChange(() -> form.describe(whole.valueOr(false) ? effectOnCampaign(action) : effect));
        if (action == SaleAction.END) {
            form.dangerous();
        }
        workspace.show(form.action(
                verb,
                () -> campaignId != null && whole.value()
                        ? api().actOnCampaign(campaignId, action)
                        : api().act(sale.id(), action),
                changed -> done.run()));
    }

    private static String effectOnCampaign(SaleAction action) {
        return switch (action) {
            case PAUSE ->
                tr(
                        "Nobody can buy in any sale of the campaign until you resume. Held orders can still be paid, and the sales still end on time.");
            case RESUME -> tr("Every paused sale of the campaign takes purchases again.");
            default ->
                tr(
                        "Every sale of the campaign ends, even those still to come, and the unsold units go back to the products. A draw closes its entries, or else its waitlist. This cannot be undone.");
        };
    }

    private String title() {
        return SaleBook.title(sale);
    }

    private SalesApi api() {
        return workspace.client().sales();
    }
}
