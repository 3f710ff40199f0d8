package io.seckill.console.products;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.text.Formats;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Overlay;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Ui;
import io.seckill.model.product.Article;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class ProductsView implements Screen {
    private final ProductsViewModel model;
    private final Overlay overlay;
    private final VBox root;

    public ProductsView(ProductsViewModel model, Overlay overlay) {
        this.model = model;
        this.overlay = overlay;
        boolean mayRun = model.workspace().mayRun();
        HBox header = Layouts.header(
                tr("Products"),
                tr("What you sell, and how many units are not yet in a sale"),
                Ui.shownIf(
                        mayRun,
                        Ui.button(
                                "import",
                                tr("Import a file"),
                                Feather.UPLOAD,
                                () -> model.startImport().ifPresent(file -> ProductImportView.show(file, overlay)))),
                Ui.shownIf(
                        mayRun,
                        Ui.button(
                                "add-photos",
                                tr("Add a folder of photos"),
                                Feather.IMAGE,
                                () -> model.startPhotos().ifPresent(folder -> PhotoFolderView.show(folder, overlay)))),
                Ui.shownIf(
                        mayRun,
                        Ui.button(
                                "new-product",
                                tr("New product"),
                                Feather.PLUS,
                                () -> edit(model.create()),
                                Styles.ACCENT,
                                "creates")));
        root = Layouts.page(header, list(mayRun));
    }

    private VBox list(boolean mayRun) {
        Table<Article> table = ArticleTable.of(
                        "products", model.workspace().client().server())
                .number(tr("Frozen in sales"), 140, product -> Formats.count(product.stock() - product.available()))
                .number(tr("Stock"), 120, product -> Formats.count(product.stock()));
        if (mayRun) {
            table.onOpen(product -> edit(model.edit(product)));
        }
        Button archive = table.action(
                "archive",
                "",
                Feather.ARCHIVE,
                product -> true,
                product -> model.setArchived(product, !product.archived()));
        archive.textProperty()
                .bind(model.shelf()
                        .map(shelf -> shelf == ProductsViewModel.Shelf.ACTIVE ? tr("Archive") : tr("Restore")));
        return table.card(
                model.products(),
                Placeholder.empty(
                        Feather.PACKAGE,
                        tr("No products here"),
                        tr("Add one, or import a spreadsheet or an export of Shopify or WooCommerce.")),
                Layouts.width(280, Ui.search("search", tr("Search by name or SKU"), model.words()::set)),
                Ui.segments(List.of(ProductsViewModel.Shelf.values()), model.shelf()),
                Layouts.spacer(),
                Ui.shownIf(
                        mayRun,
                        table.action(
                                "edit",
                                tr("Edit"),
                                Feather.EDIT_2,
                                product -> true,
                                product -> edit(model.edit(product)))),
                Ui.shownIf(mayRun, archive));
    }

    private void edit(ArticleEditor editor) {
        ArticleEditorView.show(editor, model.workspace().client().server(), overlay);
    }

    @Override
    public Node root() {
        return root;
    }

    /** Opens the form of a product's article. */
    @Override
    public void turnTo(String productId) {
        if (model.workspace().mayRun()) {
            model.editProduct(productId, this::edit);
        }
    }

    @Override
    public void refresh() {
        model.products().refresh();
    }
}
