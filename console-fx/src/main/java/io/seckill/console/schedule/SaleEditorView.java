package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.products.ArticleTable;
import io.seckill.console.session.Workspace;
import io.seckill.console.ui.Inputs;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Overlay;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Ui;
import io.seckill.console.work.Pager;
import io.seckill.model.product.Article;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.Separator;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

final class SaleEditorView {

    private final SaleEditor editor;
    private final Workspace workspace;
    private final Overlay overlay;
    private final Map<Lot, Node> views = new HashMap<>();

    SaleEditorView(SaleEditor editor, Workspace workspace, Overlay overlay) {
        this.editor = editor;
        this.workspace = workspace;
        this.overlay = overlay;
    }

    void show() {
        VBox fields = Layouts.grow(Layouts.column(18, articles(), times(), rules(), access()));
        fields.setMinWidth(0);
        VBox summary = Layouts.rebuilt(14, editor.summary(), SaleEditorView::summary);
        VBox panel = Layouts.width(230, Ui.styled(new VBox(summary), "summary"));
        panel.localToSceneTransformProperty().subscribe(_ -> keepInSight(summary, panel));
        overlay.show(editor.form(), 1040, new HBox(24, fields, panel));
    }

    /** A drop of many articles is several screens long. */
    private static void keepInSight(VBox summary, VBox panel) {
        for (Node above = panel.getParent(); above != null; above = above.getParent()) {
            if (above instanceof ScrollPane scroller) {
                double hidden = scroller.localToScene(0, 0).getY()
                        - panel.localToScene(0, 0).getY();
                summary.setTranslateY(Math.max(
                        0, Math.min(hidden, panel.getHeight() - summary.getHeight() - 2 * summary.getLayoutY())));
                return;
            }
        }
    }

    private VBox articles() {
        VBox list = Layouts.column(14);
        Runnable fill = () -> list.getChildren()
                .setAll(editor.lots().stream()
                        .map(lot -> views.computeIfAbsent(
                                lot,
                                _ -> new LotView(editor, lot, workspace.client().server()).root()))
                        .toList());
        editor.lots().subscribe(fill);
        fill.run();
        Button add = Ui.button("add-product", "", Feather.PLUS, this::pickArticles);
        BooleanBinding empty = Bindings.isEmpty(editor.lots());
        add.textProperty()
                .bind(Bindings.when(empty)
                        .then(tr("Choose a product"))
                        .otherwise(editor.isNew() ? tr("Add another") : tr("Add a size")));
        return Layouts.column(
                8,
                Layouts.heading(tr("What is sold"), Ui.shownIf(editor.takesMoreProducts(), add)),
                Ui.shownWhen(
                        empty,
                        Ui.note(
                                tr(
                                        "Choose one product or several. Each gets a page of its own, where its sizes share one limit."))),
                Layouts.width(160, Inputs.labelled(editor.percentOff())),
                list);
    }

    private VBox access() {
        AccessFields access = editor.terms().access;
        return Layouts.column(
                10,
                Layouts.heading(tr("Who can buy")),
                new FlowPane(20, 8, Inputs.labelled(access.unlisted), Inputs.labelled(access.restricted)),
                Inputs.line(access.codes, access.guests),
                Inputs.labelled(access.opensLater),
                moment(access.publicAt));
    }

    private VBox times() {
        SaleTerms terms = editor.terms();
        return Layouts.column(
                8,
                Layouts.heading(
                        tr("When"),
                        Ui.shownIf(
                                !editor.hasStarted(),
                                Ui.button("start-now", tr("Start now"), Feather.PLAY, editor::startNow, Styles.FLAT))),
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
                Ui.shownWhen(editor.summary().map(SaleEditor.Summary::suggestsFairStart), fairStartSuggestion()),
                Inputs.line(terms.lobby.length, terms.lobby.claimSeconds),
                Inputs.line(terms.maxQuantity, terms.access.householdLimit),
                Inputs.line(terms.window, terms.maxLapsedHolds),
                Inputs.labelled(terms.outsideSource),
                new FlowPane(
                        20,
                        8,
                        Inputs.labelled(terms.requiresAddress),
                        Inputs.labelled(terms.waitlist),
                        Inputs.labelled(terms.ownWaitlistEnd)),
                moment(terms.waitlistEnd));
    }

    private HBox fairStartSuggestion() {
        return Layouts.row(
                Ui.rigid(Ui.button(
                        "use-fair-start", tr("Use a fair start"), Feather.USERS, editor::useFairStart, Styles.SMALL)),
                Layouts.grow(
                        Ui.note(tr("Suggested for scarce goods: scripts then have no better chance than people."))));
    }

    private static List<Node> summary(SaleEditor.Summary summary) {
        return List.of(
                Layouts.figure("discount", tr("Discount"), new SimpleStringProperty(summary.discount())),
                line("frozen", tr("Stock to be frozen"), summary.frozen()),
                line("worth", tr("Revenue if all is sold"), summary.value()),
                new Separator(),
                line("lobby-opens", tr("Lobby opens"), summary.lobby()),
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

    private void pickArticles() {
        Pager<Article> articles = new Pager<>(workspace.connection());
        Consumer<String> search = words -> articles.search(
                cursor -> workspace.client().products().articles(words.isEmpty() ? null : words, false, cursor));
        Table<Article> table =
                ArticleTable.of("pick-products", workspace.client().server());
        MultipleSelectionModel<Article> selection = table.view().getSelectionModel();
        selection.setSelectionMode(SelectionMode.MULTIPLE);
        Form form = workspace.form(tr("Choose a product")).describe(tr("For several, select with Shift or Ctrl."));
        Field<Boolean> asSizes = form.toggle(
                        "as-sizes", tr("Sell them on one page, as the sizes of one article"), false)
                .shownWhen(editor::isNew);
        form.require(() -> {
            if (selection.isEmpty()) {
                throw new Invalid(tr("Select a product first."));
            }
        });
        form.atOnce(
                tr("Add"),
                () -> editor.add(
                        selection.getSelectedItems().stream()
                                .flatMap(article -> article.current().stream())
                                .toList(),
                        asSizes.valueOr(false)));
        table.onOpen(article -> form.submit());
        VBox card = table.card(
                articles,
                Placeholder.empty(
                        Feather.PACKAGE, tr("No products here"), tr("Products are added on the Products screen.")),
                Layouts.grow(Ui.search("pick-search", tr("Search by name or SKU"), search)));
        card.setPrefHeight(460);
        search.accept("");
        overlay.show(form, 720, Layouts.column(10, card, Inputs.labelled(asSizes)));
    }
}
