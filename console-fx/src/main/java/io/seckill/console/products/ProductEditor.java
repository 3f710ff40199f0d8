package io.seckill.console.products;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.form.Parsers;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.model.client.ProductsApi;
import io.seckill.model.product.NewProduct;
import io.seckill.model.product.Product;
import io.seckill.model.product.ProductEdit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The form of one product. A product with an empty id is a new one. */
final class ProductEditor {
    /** What the user has decided about the picture. */
    sealed interface Picture {
        record Kept(@Nullable String url) implements Picture {}

        record Chosen(Path file) implements Picture {}

        record Removed() implements Picture {}
    }

    private final Workspace workspace;
    private final Form form;
    private final Field<String> name;
    private final Field<String> sku;
    private final Field<Integer> stock;
    private final Field<String> currency;
    private final Field<Long> price;
    private final Field<String> description;
    private final ObjectProperty<Picture> picture;
    private volatile Product stored;
    private volatile int typedStock;

    ProductEditor(Workspace workspace, Product product, Consumer<Product> saved) {
        this.workspace = workspace;
        stored = product;
        typedStock = product.stock();
        boolean fresh = product.id().isEmpty();
        int frozen = product.stock() - product.available();
        picture = new SimpleObjectProperty<>(new Picture.Kept(product.pictureUrl()));
        form = workspace.form(fresh ? tr("New product") : tr("Edit product"));
        name = form.text("name", tr("Name"), product.name(), NewProduct.MAX_NAME);
        sku = form.text("sku", tr("SKU"), product.sku(), NewProduct.MAX_SKU).narrow();
        stock = form.whole("stock", tr("Units in stock"), fresh ? null : product.stock(), frozen, NewProduct.MAX_STOCK)
                .hint(frozen == 0 ? "" : tr("Including %s frozen in sales", Formats.count(frozen)))
                .narrow();
        currency = form.entry("currency", tr("Currency"), product.currency(), Parsers::currency)
                .narrow();
        price = form.entry(
                        "priceMinor",
                        tr("Usual price"),
                        fresh ? null : Formats.amount(product.priceMinor(), product.currency()),
                        typed -> Parsers.money(typed, currency.valueOr(product.currency())))
                .narrow();
        description = form.text("description", tr("Description"), product.description(), NewProduct.MAX_DESCRIPTION)
                .look(Entry.Look.PARAGRAPH)
                .optional(tr("Optional"));
        form.action(tr("Save"), this::save, saved);
    }

    void choosePicture() {
        PictureFiles.choose(workspace.desktop()).ifPresent(file -> picture.set(new Picture.Chosen(file)));
    }

    void removePicture() {
        picture.set(new Picture.Removed());
    }

    /** Remembers what has been stored, so that trying again after a refused picture creates no second product. */
    private Product save() throws IOException {
        ProductsApi api = workspace.client().products();
        byte[] upload = picture.get() instanceof Picture.Chosen chosen ? PictureFiles.read(chosen.file()) : null;
        stored = stored.id().isEmpty()
                ? api.create(new NewProduct(
                        sku.value(),
                        name.value(),
                        description.valueOr(""),
                        price.value(),
                        currency.value(),
                        stock.value()))
                : api.edit(stored.id(), changes());
        typedStock = stock.value();
        if (upload != null) {
            return api.setPicture(stored.id(), upload);
        }
        return picture.get() instanceof Picture.Removed && stored.pictureUrl() != null
                ? api.removePicture(stored.id())
                : stored;
    }

    /** Only what the user changed: the stock above all may have moved since the form was opened. */
    private ProductEdit changes() {
        // A price and its currency go together, since either may have changed elsewhere.
        boolean repriced =
                price.value() != stored.priceMinor() || !currency.value().equals(stored.currency());
        return new ProductEdit(
                changed(sku.value(), stored.sku()),
                changed(name.value(), stored.name()),
                changed(description.valueOr(""), stored.description()),
                repriced ? price.value() : null,
                repriced ? currency.value() : null,
                changed(stock.value(), typedStock),
                null);
    }

    private static <T> @Nullable T changed(T typed, T before) {
        return typed.equals(before) ? null : typed;
    }

    Form form() {
        return form;
    }

    ReadOnlyObjectProperty<Picture> picture() {
        return picture;
    }
}
