package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.products.ProductTable;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.ui.Inputs;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Overlay;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Thumbnail;
import io.seckill.console.ui.Ui;
import io.seckill.console.work.Pager;
import io.seckill.model.product.Product;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.SimpleStringProperty;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.Separator;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

final class SaleEditorView {
    private static final int LABEL_HEIGHT = 18;

    private final SaleEditor editor;
    private final Workspace workspace;
    private final Overlay overlay;
    private final Map<Article, Node> rows = new HashMap<>();

    SaleEditorView(SaleEditor editor, Workspace workspace, Overlay overlay) {
        this.editor = editor;
        this.workspace = workspace;
        this.overlay = overlay;
    }

    void show() {
        VBox fields = Layouts.grow(Layouts.column(18, articles(), times(), rules()));
        fields.setMinWidth(0);
        VBox summary = Layouts.rebuilt(14, editor.summary(), SaleEditorView::summary);
        overlay.show(editor.form(), 1040, new HBox(24, fields, Layouts.width(230, Ui.styled(summary, "summary"))));
    }

    private VBox articles() {
        VBox list = Layouts.column(8);
        Runnable fill = () -> list.getChildren()
                .setAll(editor.articles().stream()
                        .map(article -> rows.computeIfAbsent(article, this::row))
                        .toList());
        editor.articles().subscribe(fill);
        fill.run();
        Button add = Ui.button("add-product", "", Feather.PLUS, this::pickProducts);
        BooleanBinding empty = Bindings.isEmpty(editor.articles());
        add.textProperty()
                .bind(Bindings.when(empty).then(tr("Choose a product")).otherwise(tr("Add a size")));
        return Layouts.column(
                8,
                Layouts.heading(tr("What is sold"), Ui.shownIf(editor.takesMoreProducts(), add)),
                Ui.shownWhen(
                        empty,
                        Ui.note(
                                tr(
                                        "Choose one product, or one for each size of an article. Sizes share one page and one limit."))),
                list,
                Inputs.labelled(editor.articleName()));
    }

    private Node row(Article article) {
        Product product = article.product();

        VBox name = Layouts.grow(Layouts.twoLines(
                product.name(),
                product.sku() + " · "
                        + tr(
                                "Usually %s · %s available",
                                Formats.money(product.priceMinor(), product.currency()),
                                Formats.count(article.free()))));
        name.setMinWidth(0);
        name.setAlignment(Pos.TOP_LEFT);
        Button remove = Ui.iconButton("remove-" + product.sku(), tr("Remove"), Feather.X, () -> editor.remove(article));
        remove.setVisible(article.stored() == null);
        StackPane picture = Thumbnail.of(34, workspace.client().server(), product.pictureUrl());
        Stream.of(picture, name, remove).forEach(node -> HBox.setMargin(node, new Insets(LABEL_HEIGHT, 0, 0, 0)));
        return new HBox(
                8,
                picture,
                name,
                Layouts.width(90, Inputs.labelled(article.size())),
                Layouts.width(120, Inputs.labelled(article.price())),
                Layouts.width(120, Inputs.labelled(article.units())),
                remove);
    }

    private VBox times() {
        SaleTerms terms = editor.terms();
        return Layouts.column(
                8,
                Layouts.heading(
                        tr("When"),
                        Ui.button("start-now", tr("Start now"), Feather.PLAY, editor::startNow, Styles.FLAT)),
                Layouts.across(moment(terms.start), moment(terms.end)),
                Inputs.line(terms.zone, editor.membership()));
    }

    private static VBox moment(Moment moment) {
        return Ui.shownWhen(
                moment.date().shown(),
                Layouts.column(8, Inputs.line(moment.date(), moment.time()), Inputs.labelled(moment.occurrence())));
    }

    private VBox rules() {
        SaleTerms terms = editor.terms();
        return Layouts.column(
                10,
                Layouts.heading(tr("Rules")),
                Inputs.line(terms.allocation, terms.captcha),
                Inputs.line(terms.maxQuantity, terms.window, terms.maxLapsedHolds),
                Inputs.labelled(terms.outsideSource),
                new FlowPane(
                        20,
                        8,
                        Inputs.labelled(terms.requiresAddress),
                        Inputs.labelled(terms.waitlist),
                        Inputs.labelled(terms.ownWaitlistEnd)),
                moment(terms.waitlistEnd));
    }

    private static List<Node> summary(SaleEditor.Summary summary) {
        return List.of(
                Layouts.figure("discount", tr("Discount"), new SimpleStringProperty(summary.discount())),
                line("frozen", tr("Stock to be frozen"), summary.frozen()),
                line("worth", tr("Revenue if all is sold"), summary.value()),
                new Separator(),
                line("start-there", tr("Starts, in the sale's zone"), summary.startThere()),
                line("start-here", tr("Starts, in your zone"), summary.startHere()),
                line("length", tr("Runs for"), summary.length()),
                line("waitlist-closes", tr("Waitlist closes"), summary.waitlist()));
    }

    private static Node line(String id, String caption, String value) {
        return Ui.shownIf(
                !value.isEmpty(),
                Layouts.column(2, Ui.label(caption, "caption"), Ui.id(id, Ui.wrapped(Ui.label(value, "strong")))));
    }

    private void pickProducts() {
        Pager<Product> products = new Pager<>(workspace.connection());
        Consumer<String> search = words -> products.search(
                cursor -> workspace.client().products().list(words.isEmpty() ? null : words, false, cursor));
        Table<Product> table =
                ProductTable.of("pick-products", workspace.client().server());
        MultipleSelectionModel<Product> selection = table.view().getSelectionModel();
        selection.setSelectionMode(SelectionMode.MULTIPLE);
        Form form =
                workspace.form(tr("Choose a product")).describe(tr("For several sizes, select with Shift or Ctrl."));
        form.require(() -> {
            if (selection.isEmpty()) {
                throw new Invalid(tr("Select a product first."));
            }
        });
        // The list is newest first, and sizes are mostly created from the smallest up.
        form.atOnce(
                tr("Add"),
                () -> editor.add(selection.getSelectedItems().stream()
                        .sorted(Comparator.comparing(Product::id))
                        .toList()));
        table.onOpen(product -> form.submit());
        VBox card = table.card(
                products,
                Placeholder.empty(
                        Feather.PACKAGE, tr("No products here"), tr("Products are added on the Products screen.")),
                Layouts.grow(Ui.search("pick-search", tr("Search by name or SKU"), search)));
        card.setPrefHeight(460);
        search.accept("");
        overlay.show(form, 720, card);
    }
}
