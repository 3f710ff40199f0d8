package io.seckill.console.products;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.imports.FileImport;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Messages;
import io.seckill.console.work.Pager;
import io.seckill.model.client.ProductsApi;
import io.seckill.model.product.Article;
import io.seckill.model.product.ArticleEdit;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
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
    private final Pager<Article> products;
    private final ObjectProperty<Shelf> shelf = new SimpleObjectProperty<>(Shelf.ACTIVE);
    private final StringProperty words = new SimpleStringProperty("");

    public ProductsViewModel(Workspace workspace) {
        this.workspace = workspace;
        products = new Pager<>(workspace.connection(), source());
        shelf.subscribe((before, after) -> products.search(source()));
        words.subscribe((before, after) -> products.search(source()));
    }

    private Pager.Source<Article> source() {
        String search = words.get().isEmpty() ? null : words.get();
        boolean archived = shelf.get() == Shelf.ARCHIVED;
        return cursor -> workspace.client().products().articles(search, archived, cursor);
    }

    ArticleEditor create() {
        return edit(new Article("", "", "", List.of(), List.of()));
    }

    ArticleEditor edit(Article article) {
        return new ArticleEditor(workspace, article, usualCurrency(), this::saved);
    }

    void editProduct(String productId, Consumer<ArticleEditor> show) {
        ProductsApi api = workspace.client().products();
        workspace.perform(() -> api.article(api.get(productId).articleId()), article -> show.accept(edit(article)));
    }

    void setArchived(Article article, boolean archived) {
        workspace.perform(
                () -> workspace
                        .client()
                        .products()
                        .edit(article.id(), new ArticleEdit(null, null, null, archived, null)),
                this::saved);
    }

    Optional<ProductImport> startImport() {
        return FileImport.choose(workspace)
                .map(file -> new ProductImport(workspace, file, usualCurrency(), products::refresh));
    }

    Optional<PhotoFolder> startPhotos() {
        return workspace.desktop().chooseFolder().map(folder -> new PhotoFolder(workspace, folder, products::refresh));
    }

    private String usualCurrency() {
        return products.items().stream()
                .findFirst()
                .map(article -> article.current().getFirst().currency())
                .orElseGet(ProductsViewModel::localCurrency);
    }

    private void saved(Article product) {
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

    Pager<Article> products() {
        return products;
    }

    ObjectProperty<Shelf> shelf() {
        return shelf;
    }

    StringProperty words() {
        return words;
    }
}
