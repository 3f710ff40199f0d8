package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.form.Parsers;
import io.seckill.console.text.Formats;
import io.seckill.model.product.Product;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One product in the sale editor. Several of them are the sizes of one article. */
final class Article {
    private final Product product;
    private final Entry<String> size;
    private final Entry<Long> price;
    private final Entry<Integer> units;
    private volatile @Nullable Sale stored;

    /** @param others the editor's articles, which this one is about to join */
    Article(
            Form form,
            Product product,
            @Nullable Sale stored,
            List<Article> others,
            BooleanSupplier inSizes,
            BooleanSupplier mayFreeze) {
        this.product = product;
        this.stored = stored;
        // A price in another currency is no help, and must be typed anew.
        Long initialPrice = stored != null
                ? Optional.of(stored)
                        .filter(sale -> sale.currency().equals(product.currency()))
                        .map(Sale::priceMinor)
                        .orElse(null)
                : others.stream()
                        .filter(this::sharesCurrency)
                        .map(other -> other.price.valueOrNull())
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
        size = form.entry(
                "size-" + product.sku(),
                tr("Size"),
                stored == null ? null : stored.option(),
                typed -> unusedSize(typed, others));
        size.shownWhen(inSizes);
        price = form.money(
                "price-" + product.sku(), tr("Price in %s", product.currency()), initialPrice, product.currency());
        units = form.entry("units-" + product.sku(), tr("Units"), stored == null ? null : stored.stock(), typed -> {
            int wanted = Parsers.whole(1, NewSale.MAX_STOCK).apply(typed);
            if (mayFreeze.getAsBoolean() && wanted > free()) {
                throw new Invalid(tr("Only %s available", Formats.count(free())));
            }
            return wanted;
        });
    }

    private String unusedSize(String typed, List<Article> all) {
        if (all.stream()
                .takeWhile(other -> !other.equals(this))
                .anyMatch(other -> typed.equals(other.size.valueOrNull()))) {
            throw new Invalid(tr("Used twice"));
        }
        return Parsers.text(60).apply(typed);
    }

    boolean sharesCurrency(Article other) {
        return product.currency().equals(other.product.currency());
    }

    /** The units that this sale can have: the product's free ones, and those that it has frozen already. */
    int free() {
        Sale sale = stored;
        return product.available() + (sale == null || sale.state() == SaleState.DRAFT ? 0 : sale.stock());
    }

    /** The share taken off the usual price; negative for a higher price. */
    Optional<Double> discount() {
        return Optional.ofNullable(price.valueOrNull())
                .filter(minor -> product.priceMinor() > 0)
                .map(minor -> 1 - (double) minor / product.priceMinor());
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
