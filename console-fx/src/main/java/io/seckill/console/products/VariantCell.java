package io.seckill.console.products;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Form;
import io.seckill.console.form.Parsers;
import io.seckill.console.text.Formats;
import io.seckill.model.product.NewProduct;
import io.seckill.model.product.Product;
import io.seckill.model.product.VariantEdit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One size in one colour, in an article's form. Without a stock it is not made. */
final class VariantCell {
    private final Entry<Integer> stock;
    private final Entry<String> sku;
    private final Entry<Long> price;
    private volatile @Nullable Product stored;

    /** As the user last saw it, whatever has been sold since. */
    private volatile @Nullable Integer typedStock;

    VariantCell(
            Form form, String option, @Nullable Product stored, @Nullable Long ownPrice, Supplier<String> currency) {
        this.stored = stored;
        typedStock = stored == null ? null : stored.stock();
        String suffix = option.isEmpty() ? "" : "-" + option.replace(" / ", "-");
        int frozen = stored == null ? 0 : stored.stock() - stored.available();
        stock = form.whole(
                "stock" + suffix,
                option.isEmpty() ? tr("Units in stock") : tr("Stock of %s", option),
                typedStock,
                frozen,
                NewProduct.MAX_STOCK);
        stock.hint(frozen == 0 ? "" : tr("%s in sales", Formats.count(frozen)));
        if (stored == null) {
            stock.optional(Formats.NONE);
        }
        sku = form.text(
                        "sku-of" + suffix,
                        tr("SKU of %s", option),
                        stored == null ? null : stored.sku(),
                        NewProduct.MAX_SKU)
                .optional(tr("Made for you"));
        price = form.entry(
                        "price-of" + suffix,
                        tr("Price of %s", option),
                        ownPrice == null ? null : Formats.amount(ownPrice, currency.get()),
                        typed -> Parsers.money(typed, currency.get()))
                .optional(tr("The usual"));
    }

    void shownWhen(BooleanSupplier inGrid) {
        Stream.of(stock, sku, price).forEach(field -> field.shownWhen(inGrid));
    }

    /** Only what the user changed: the stock above all may have moved since the form was opened. */
    VariantEdit edit(String wantedSku, String size, String colour, long priceMinor, String currency) {
        Product before = stored;
        if (before == null) {
            return VariantEdit.fresh(wantedSku, size, colour, priceMinor, stock.value());
        }
        boolean repriced = priceMinor != before.priceMinor() || !currency.equals(before.currency());
        return new VariantEdit(
                before.id(),
                wantedSku.equals(before.sku()) ? null : wantedSku,
                size,
                colour,
                repriced ? priceMinor : null,
                stock.value().equals(typedStock) ? null : stock.value(),
                null);
    }

    void storedAs(Product product) {
        stored = product;
        typedStock = stock.value();
    }

    @Nullable
    Product stored() {
        return stored;
    }

    Entry<Integer> stock() {
        return stock;
    }

    Entry<String> sku() {
        return sku;
    }

    Entry<Long> price() {
        return price;
    }
}
