package io.seckill.console.live;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.form.Parsers;
import io.seckill.console.session.SaleBook;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.SaleCount;
import io.seckill.model.sale.StockChange;
import java.util.List;
import java.util.UUID;
import java.util.function.ToLongFunction;

/** The form that adds units to a sale, or to each size of an article, or takes them out. It accepts only what there is. */
final class Restock {
    record Change(SaleCount count, Entry<Integer> delta) {
        int units() {
            return delta.valueOr(0);
        }
    }

    private final Form form;
    private final List<Change> changes;
    private final boolean started;

    Restock(Workspace workspace, String title, List<SaleCount> counts, Runnable done) {
        form = workspace.form(tr("Change the stock of %s", title));
        started = counts.stream()
                .anyMatch(count ->
                        SaleBook.hasStarted(count.sale(), workspace.connection().now()));
        changes = counts.stream()
                .map(count -> new Change(count, field(count, counts.size() == 1)))
                .toList();
        form.onChange(() -> form.describe(effect()));
        form.require(() -> {
            if (changes.stream()
                    .map(change -> change.delta().text().get().strip())
                    .allMatch(typed -> typed.matches("0*"))) {
                throw new Invalid(tr("Type how many units to add."));
            }
        });
        // The same for each try of the same number, so that repeating it after a lost answer adds nothing twice.
        String operation = UUID.randomUUID().toString();
        form.step(
                tr("Change the stock"),
                () -> changes.stream()
                        .filter(change -> change.units() != 0)
                        .forEach(change -> workspace
                                .client()
                                .sales()
                                .changeStock(
                                        change.count().sale().id(),
                                        new StockChange(change.units(), operation + "_" + change.units()))),
                done);
    }

    private Entry<Integer> field(SaleCount count, boolean alone) {
        Entry<Integer> field =
                form.entry(alone ? "delta" : "delta-" + count.sale().sku(), tr("Units to add"), null, typed -> {
                    int units =
                            Parsers.whole(-NewSale.MAX_STOCK, NewSale.MAX_STOCK).apply(typed);
                    if (units > count.inProduct()) {
                        throw new Invalid(tr("The product has only %s more", Formats.count(count.inProduct())));
                    }
                    if (-units > count.available()) {
                        throw new Invalid(tr("Only %s are unsold", Formats.count(count.available())));
                    }
                    return units;
                });
        field.optional("0")
                .hint(tr("From %s to %s", Formats.count(-count.available()), Formats.count(count.inProduct())));
        return field;
    }

    private String effect() {
        long added = sum(change -> Math.max(0, change.units()));
        long removed = sum(change -> Math.max(0, -change.units()));
        long waiting = sum(change -> change.units() > 0 ? change.count().waiting() : 0);
        String after = Formats.count(sum(change -> change.count().sale().stock()) + added - removed);
        String effect;
        if (added > 0 && removed > 0) {
            effect = tr(
                    "%s units move into the sale and %s go back, and it then has %s.",
                    Formats.count(added), Formats.count(removed), after);
        } else if (added > 0) {
            effect =
                    tr("%s units move from the product into the sale, which then has %s.", Formats.count(added), after);
        } else if (removed > 0) {
            effect = tr("%s units go back to the product, and the sale then has %s.", Formats.count(removed), after);
        } else {
            effect = tr(
                    "The sale has %s units. A negative number takes units out, but never those that shoppers hold.",
                    after);
        }
        return (effect + " " + whoGetsThem(added, waiting)).strip();
    }

    private String whoGetsThem(long added, long waiting) {
        if (changes.stream().noneMatch(change -> change.count().sale().allocation() == Allocation.FAIR_START)) {
            return waiting == 0 ? "" : tr("The %s shoppers on the waitlist come first.", Formats.count(waiting));
        }
        if (added > 0 && !started) {
            return tr("They are drawn for at the start, with the rest.");
        }
        return waiting == 0 ? "" : tr("The %s shoppers in line come first, in their order.", Formats.count(waiting));
    }

    private long sum(ToLongFunction<Change> figure) {
        return changes.stream().mapToLong(figure).sum();
    }

    Form form() {
        return form;
    }

    List<Change> changes() {
        return changes;
    }
}
