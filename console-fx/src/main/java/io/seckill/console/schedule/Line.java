package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.form.Parsers;
import io.seckill.console.text.Formats;
import io.seckill.model.product.Article;
import io.seckill.model.product.Product;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One product in the sale editor. */
final class Line {
    private final Lot lot;
    private final Product product;
    private final Entry<String> size;
    private final Entry<Long> price;
    private final Entry<Integer> units;
    private volatile @Nullable Sale stored;

    /** @param lot which this one is about to join */
    Line(Form form, Lot lot, Product product, @Nullable Sale stored) {
        this.lot = lot;
        this.product = product;
        this.stored = stored;
        size = form.entry(
                "size-" + product.sku(),
                tr("Size"),
                stored == null ? product.option() : stored.option(),
                this::unusedSize);
        size.lockedIf(lot.started()).shownWhen(() -> lot.inSizes() && !lot.isGrid());
        price = form.money(
                "price-" + product.sku(), tr("Price in %s", product.currency()), initialPrice(), product.currency());
        // A drop mostly sells all that there is of each size.
        Integer allFree = product.option().isEmpty() ? null : product.available();
        units = form.entry(
                "units-" + product.sku(),
                tr("Units"),
                stored == null ? allFree : Integer.valueOf(stored.stock()),
                this::freeUnits);
        units.lockedIf(lot.started());
        price.shownWhen(() -> equals(lot.pricing(this)));
    }

    /** A price in another currency is no help, and must be typed anew. */
    private @Nullable Long initialPrice() {
        Sale sale = stored;
        if (sale != null) {
            return sale.currency().equals(product.currency()) ? sale.priceMinor() : null;
        }
        return lot.lines().stream()
                .filter(this::sharesCurrency)
                .map(other -> other.price.valueOrNull())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private String unusedSize(String typed) {
        if (lot.lines().stream()
                .takeWhile(other -> !other.equals(this))
                .anyMatch(other -> typed.equals(other.size.valueOrNull()))) {
            throw new Invalid(tr("Used twice"));
        }
        return Parsers.text(Article.MAX_OPTION).apply(typed);
    }

    /** In a grid, 0 leaves a new size out. */
    private int freeUnits(String typed) {
        int wanted = Parsers.whole(lot.started() || (lot.isGrid() && stored == null) ? 0 : 1, NewSale.MAX_STOCK)
                .apply(typed);
        if (lot.freezes() && wanted > free()) {
            throw new Invalid(tr("Only %s available", Formats.count(free())));
        }
        return wanted;
    }

    boolean sharesCurrency(Line other) {
        return product.currency().equals(other.product.currency());
    }

    /** The units that this sale can have: the product's free ones, and those that it has frozen already. */
    int free() {
        Sale sale = stored;
        return product.available() + (sale == null || sale.state() == SaleState.DRAFT ? 0 : sale.stock());
    }

    boolean isSold() {
        return stored != null || units.valueOr(1) > 0;
    }

    /** 0 while none is typed. */
    long priceMinor() {
        return lot.pricing(this).price.valueOr(0L);
    }

    /** Null outside a campaign of sizes. */
    @Nullable
    String option() {
        return lot.isGrid() ? product.option() : size.valueOrNull();
    }

    /** The share taken off the usual price; negative for a higher price. */
    Optional<Double> discount() {
        return Optional.ofNullable(lot.pricing(this).price.valueOrNull())
                .filter(_ -> product.priceMinor() > 0)
                .map(minor -> 1 - (double) minor / product.priceMinor());
    }

    List<Field<?>> fields() {
        return List.of(size, price, units);
    }

    Product product() {
        return product;
    }

    Entry<String> size() {
        return size;
    }

    Entry<Long> price() {
        return price;
    }

    Entry<Integer> units() {
        return units;
    }

    @Nullable
    Sale stored() {
        return stored;
    }

    void storedAs(Sale sale) {
        stored = sale;
    }
}
