package io.seckill.console.products;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Field;
import io.seckill.console.ui.Inputs;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Overlay;
import io.seckill.console.ui.Thumbnail;
import io.seckill.console.ui.Ui;
import io.seckill.model.product.Product;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

final class ArticleEditorView {
    enum VariantPage {
        STOCK,
        DETAILS
    }

    private static final int PICTURES_WIDTH = 256;
    private static final int PICTURE_SIDE = 80;

    /** More would not fit the dialog, so they go on beneath. */
    private static final int SIZES_ACROSS = 8;

    private final ArticleEditor editor;
    private final URI server;
    private final ObjectProperty<VariantPage> page = new SimpleObjectProperty<>(VariantPage.STOCK);

    private ArticleEditorView(ArticleEditor editor, URI server) {
        this.editor = editor;
        this.server = server;
    }

    static void show(ArticleEditor editor, URI server, Overlay overlay) {
        overlay.show(editor.form(), 920, new ArticleEditorView(editor, server).root());
    }

    private VBox root() {
        VBox fields = Layouts.column(
                12,
                Inputs.labelled(editor.field("name")),
                Inputs.line(editor.field("sku"), editor.field("priceMinor"), editor.field("currency")),
                Inputs.labelled(editor.field("description")),
                Inputs.line(editor.field("sizes"), editor.field("colours")));
        return Layouts.column(
                12,
                Layouts.across(fields, Layouts.width(PICTURES_WIDTH, pictures())),
                Layouts.rebuilt(10, editor.grid(), this::variants));
    }

    private List<Node> variants(ArticleEditor.Grid grid) {
        if (grid.isPlain()) {
            return List.of(Layouts.width(
                    190, Inputs.labelled(grid.spots().getFirst().cell().stock())));
        }
        // A fault on the other page would otherwise go unseen.
        for (ArticleEditor.Spot spot : grid.spots()) {
            turnOnFault(spot.cell().stock(), VariantPage.STOCK);
            turnOnFault(spot.cell().sku(), VariantPage.DETAILS);
            turnOnFault(spot.cell().price(), VariantPage.DETAILS);
        }
        return List.of(
                Ui.segments(List.of(VariantPage.values()), page),
                Ui.shownWhen(page.isEqualTo(VariantPage.STOCK), stock(grid)),
                Ui.shownWhen(page.isEqualTo(VariantPage.DETAILS), details(grid)));
    }

    private void turnOnFault(Field<?> field, VariantPage to) {
        field.error().subscribe((_, error) -> page.set(error.isEmpty() ? page.get() : to));
    }

    private static GridPane stock(ArticleEditor.Grid grid) {
        GridPane pane = new GridPane(8, 6);
        int colours = grid.colours().size();
        for (int from = 0; from < grid.sizes().size(); from += SIZES_ACROSS) {
            int top = pane.getRowCount();
            int to = Math.min(grid.sizes().size(), from + SIZES_ACROSS);
            for (int size = from; size < to; size++) {
                pane.add(Ui.label(grid.sizes().get(size), "field-label"), size - from + 1, top);
            }
            for (int colour = 0; colour < colours; colour++) {
                pane.add(Ui.label(grid.colours().get(colour), "field-label"), 0, top + colour + 1);
                for (int size = from; size < to; size++) {
                    pane.add(
                            Layouts.width(
                                    86,
                                    Inputs.bare(grid.spots()
                                            .get(size * colours + colour)
                                            .cell()
                                            .stock())),
                            size - from + 1,
                            top + colour + 1);
                }
            }
        }
        return pane;
    }

    private static GridPane details(ArticleEditor.Grid grid) {
        GridPane pane = new GridPane(8, 6);
        pane.addRow(
                0,
                Ui.label(tr("Variant"), "field-label"),
                Ui.label(tr("SKU"), "field-label"),
                Ui.label(tr("Usual price"), "field-label"));
        for (ArticleEditor.Spot spot : grid.spots()) {
            pane.addRow(
                    pane.getRowCount(),
                    Ui.label(Product.option(spot.size(), spot.colour())),
                    Layouts.width(280, Inputs.bare(spot.cell().sku())),
                    Layouts.width(140, Inputs.bare(spot.cell().price())));
        }
        return pane;
    }

    private VBox pictures() {
        PictureList pictures = editor.pictures();
        return Layouts.column(
                6,
                Ui.label(tr("Pictures"), "field-label"),
                Layouts.rebuilt(
                        0,
                        pictures.shown(),
                        all -> List.of(new FlowPane(
                                8, 4, all.stream().map(this::picture).toArray(Node[]::new)))),
                Layouts.width(
                        PICTURES_WIDTH,
                        Ui.button("choose-picture", tr("Add pictures"), Feather.IMAGE, pictures::choose)),
                Ui.wrapped(Ui.label(
                        tr(
                                "Up to 12, as JPEG, PNG or WebP of up to 25 MB each. Where a photo was taken is removed from it."),
                        "caption")));
    }

    private Node picture(PictureList.Picture picture) {
        Node thumbnail = switch (picture) {
            case PictureList.Picture.Stored(String url) -> Thumbnail.of(PICTURE_SIDE, server, url);
            case PictureList.Picture.Chosen(Path file) -> Thumbnail.ofFile(PICTURE_SIDE, file);
        };
        return Layouts.column(
                0,
                thumbnail,
                Layouts.row(
                        Ui.iconButton(
                                "first-picture",
                                tr("Show this one first"),
                                Feather.STAR,
                                () -> editor.pictures().putFirst(picture)),
                        Ui.iconButton(
                                "remove-picture",
                                tr("Remove"),
                                Feather.TRASH_2,
                                () -> editor.pictures().remove(picture))));
    }
}
