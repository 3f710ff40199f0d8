package io.seckill.console.products;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.session.Workspace;
import io.seckill.console.text.Messages;
import io.seckill.console.work.Pager;
import io.seckill.model.product.Product;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

public final class ProductsViewModel {
    enum Shelf {
        ACTIVE,
        ARCHIVED
    }

    private final Workspace workspace;
    private final Pager<Product> products;
    private final ObjectProperty<Shelf> shelf = new SimpleObjectProperty<>(Shelf.ACTIVE);
    private final StringProperty words = new SimpleStringProperty("");

    public ProductsViewModel(Workspace workspace) {
        this.workspace = workspace;
        products = new Pager<>(workspace.connection(), source());
        shelf.subscribe((before, after) -> products.search(source()));
        words.subscribe((before, after) -> products.search(source()));
    }

    private Pager.Source<Product> source() {
        String search = words.get().isEmpty() ? null : words.get();
        boolean archived = shelf.get() == Shelf.ARCHIVED;
        return cursor -> workspace.client().products().list(search, archived, cursor);
    }

    ProductEditor create() {
        String currency = products.items().stream()
                .findFirst()
                .map(Product::currency)
                .orElseGet(ProductsViewModel::localCurrency);
        return new ProductEditor(
                workspace, new Product("", "", "", "", 0, currency, 0, 0, null, false, "", "", ""), this::saved);
    }

    ProductEditor edit(Product product) {
        return new ProductEditor(workspace, product, this::saved);
    }

    void setArchived(Product product, boolean archived) {
        workspace.perform(() -> workspace.client().products().setArchived(product.id(), archived), this::saved);
    }

    Optional<ProductImport> startImport() {
        return workspace
                .desktop()
                .chooseToOpen(tr("CSV files"), List.of("*.csv", "*.CSV", "*.txt"))
                .map(file -> new ProductImport(workspace, file, products::refresh));
    }

    private void saved(Product product) {
        workspace.dialogs().inform(tr("Saved %s", product.name()));
        products.refresh();
    }

    private static String localCurrency() {
        try {
            Currency currency = Currency.getInstance(Messages.locale());
            return currency == null ? "USD" : currency.getCurrencyCode();
        } catch (IllegalArgumentException noCountry) {
            return "USD";
        }
    }

    Workspace workspace() {
        return workspace;
    }

    Pager<Product> products() {
        return products;
    }

    ObjectProperty<Shelf> shelf() {
        return shelf;
    }

    StringProperty words() {
        return words;
    }
}
