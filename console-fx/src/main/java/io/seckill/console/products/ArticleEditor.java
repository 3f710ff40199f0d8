package io.seckill.console.products;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.form.Parsers;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.model.client.ProductsApi;
import io.seckill.model.product.Article;
import io.seckill.model.product.ArticleEdit;
import io.seckill.model.product.NewArticle;
import io.seckill.model.product.NewProduct;
import io.seckill.model.product.Product;
import io.seckill.model.product.VariantEdit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The form of one article, with a grid of its sizes and colours. An article with an empty id is a new one. */
final class ArticleEditor {
    record Spot(String size, String colour, VariantCell cell) {}

    /** Its spots are in the order of the sizes, and within each of the colours. */
    record Grid(List<String> sizes, List<String> colours, List<Spot> spots) {
        boolean isPlain() {
            return spots.size() == 1
                    && Product.option(sizes.getFirst(), colours.getFirst()).isEmpty();
        }
    }

    private final Workspace workspace;
    private final Form form;
    private final Field<String> name;
    private final Entry<String> sku;
    private final Field<String> currency;
    private final Field<Long> price;
    private final Field<String> description;
    private final Axis sizes;
    private final Axis colours;
    private final PictureList pictures;
    private final String initialCurrency;
    private final @Nullable Long initialPrice;
    private final Map<List<String>, VariantCell> cells = new HashMap<>();
    private final ObjectProperty<Grid> grid = new SimpleObjectProperty<>(new Grid(List.of(), List.of(), List.of()));
    private volatile Article stored;

    ArticleEditor(Workspace workspace, Article article, String usualCurrency, Consumer<Article> saved) {
        this.workspace = workspace;
        stored = article;
        Optional<Product> first = article.current().stream().findFirst();
        initialCurrency = first.map(Product::currency).orElse(usualCurrency);
        initialPrice = first.map(Product::priceMinor).orElse(null);
        form = workspace.form(first.isEmpty() ? tr("New product") : tr("Edit product"));
        pictures = new PictureList(workspace, article.pictureUrls(), form::changed);
        name = form.text("name", tr("Name"), article.name(), NewProduct.MAX_NAME);
        sku = form.text("sku", tr("SKU"), ArticleTable.skuStem(article), NewProduct.MAX_SKU);
        if (article.current().size() > 1) {
            sku.optional(tr("Optional"));
        }
        currency = form.entry("currency", tr("Currency"), initialCurrency, Parsers::currency);
        price = form.entry(
                "priceMinor",
                tr("Usual price"),
                initialPrice == null ? null : Formats.amount(initialPrice, initialCurrency),
                typed -> Parsers.money(typed, currency.valueOr(initialCurrency)));
        description = form.text("description", tr("Description"), article.description(), NewProduct.MAX_DESCRIPTION)
                .look(Entry.Look.PARAGRAPH)
                .optional(tr("Optional"));
        sizes = new Axis(
                form,
                "sizes",
                tr("Sizes"),
                tr("None, or such as S, M, L"),
                ArticleTable.values(article, Product::size));
        colours = new Axis(
                form,
                "colours",
                tr("Colours"),
                tr("None, or such as Sand, Moss"),
                ArticleTable.values(article, Product::colour));
        form.check();
        layOut();
        sizes.entry().text().subscribe((_, _) -> layOut());
        colours.entry().text().subscribe((_, _) -> layOut());
        form.require(() -> {
            if (sizes.values().size() * colours.values().size() > Article.MAX_VARIANTS) {
                throw new Invalid(tr("At most %s sizes times colours", Article.MAX_VARIANTS));
            }
            if (made().isEmpty()) {
                throw new Invalid(tr("Give the units in stock, even if there are 0."));
            }
        });
        form.action(tr("Save"), this::save, saved);
    }

    /** A cell that leaves the grid keeps what was typed in it, in case it comes back. */
    private void layOut() {
        if (sizes.values().size() * colours.values().size() > Article.MAX_VARIANTS) {
            return;
        }
        List<Spot> spots = new ArrayList<>();
        for (Axis.Value size : sizes.values()) {
            for (Axis.Value colour : colours.values()) {
                spots.add(new Spot(
                        size.name(),
                        colour.name(),
                        cells.computeIfAbsent(
                                List.of(size.stored(), colour.stored()), _ -> cell(size.stored(), colour.stored()))));
            }
        }
        grid.set(new Grid(
                sizes.values().stream().map(Axis.Value::name).toList(),
                colours.values().stream().map(Axis.Value::name).toList(),
                spots));
        sku.hint(grid.get().isPlain() ? "" : tr("A new variant adds its size and colour"));
        form.check();
    }

    /** An archived variant comes back only with a size or a colour that the user has added. */
    private VariantCell cell(String size, String colour) {
        boolean isAdded = !ArticleTable.values(stored, Product::size).contains(size)
                || !ArticleTable.values(stored, Product::colour).contains(colour);
        Product product = (isAdded ? stored.variants() : stored.current())
                .stream()
                        .filter(variant ->
                                variant.size().equals(size) && variant.colour().equals(colour))
                        .findFirst()
                        .orElse(null);
        Long ownPrice =
                product == null || Objects.equals(product.priceMinor(), initialPrice) ? null : product.priceMinor();
        VariantCell cell = new VariantCell(
                form, Product.option(size, colour), product, ownPrice, () -> currency.valueOr(initialCurrency));
        cell.shownWhen(
                () -> grid.get().spots().stream().anyMatch(spot -> spot.cell().equals(cell)));
        return cell;
    }

    private List<Spot> made() {
        return grid.get().spots().stream()
                .filter(spot -> spot.cell().stored() != null
                        || !spot.cell().stock().text().get().isBlank())
                .toList();
    }

    /** Remembers what has been stored, so that trying again after a refused picture creates no second article. */
    private Article save() throws IOException {
        ProductsApi api = workspace.client().products();
        List<Spot> spots = made();
        List<VariantEdit> variants =
                new ArrayList<>(spots.stream().map(this::edit).toList());
        stored = stored.id().isEmpty()
                ? api.create(new NewArticle(name.value(), description.valueOr(""), currency.value(), variants))
                : api.edit(stored.id(), changes(variants));
        for (Spot spot : spots) {
            stored.current().stream()
                    .filter(variant -> variant.size().equals(spot.size())
                            && variant.colour().equals(spot.colour()))
                    .forEach(spot.cell()::storedAs);
        }
        pictures.save(stored);
        return stored;
    }

    private VariantEdit edit(Spot spot) {
        VariantCell cell = spot.cell();
        String madeSku = Stream.of(sku.valueOr(name.value()), spot.size(), spot.colour())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("-"));
        return grid.get().isPlain()
                ? cell.edit(madeSku, "", "", price.value(), currency.value())
                : cell.edit(
                        cell.sku().valueOr(madeSku),
                        spot.size(),
                        spot.colour(),
                        cell.price().valueOr(price.value()),
                        currency.value());
    }

    /** A variant that has left the grid is archived, with its stock. */
    private ArticleEdit changes(List<VariantEdit> inGrid) {
        boolean otherCurrency =
                !currency.value().equals(stored.current().getFirst().currency());
        // A price goes with its currency, since either may have changed elsewhere.
        boolean repricesAll = inGrid.stream().allMatch(variant -> variant.priceMinor() != null)
                && inGrid.size() >= stored.variants().size();
        List<VariantEdit> variants = new ArrayList<>();
        inGrid.forEach(edit -> variants.add(new VariantEdit(
                edit.productId(),
                edit.sku(),
                edit.size(),
                edit.colour(),
                edit.priceMinor(),
                edit.stock(),
                stored.archived())));
        stored.variants().stream()
                .filter(variant ->
                        inGrid.stream().noneMatch(edit -> variant.id().equals(edit.productId())))
                .forEach(variant -> variants.add(new VariantEdit(
                        variant.id(), null, null, null, otherCurrency ? price.value() : null, null, true)));
        return new ArticleEdit(
                name.value().equals(stored.name()) ? null : name.value(),
                description.valueOr("").equals(stored.description()) ? null : description.valueOr(""),
                otherCurrency || repricesAll ? currency.value() : null,
                null,
                variants);
    }

    Form form() {
        return form;
    }

    Field<?> field(String id) {
        return form.fields().stream()
                .filter(field -> field.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    ReadOnlyObjectProperty<Grid> grid() {
        return grid;
    }

    PictureList pictures() {
        return pictures;
    }
}
