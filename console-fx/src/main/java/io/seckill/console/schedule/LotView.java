package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Field;
import io.seckill.console.session.SaleBook;
import io.seckill.console.session.SaleGrid;
import io.seckill.console.text.Formats;
import io.seckill.console.ui.Inputs;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Thumbnail;
import io.seckill.console.ui.Ui;
import io.seckill.model.product.Product;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One lot in the sale editor: a row for each product, or for an article its price and a grid of units. */
final class LotView {
    private static final int LABEL_HEIGHT = 18;
    private static final int CELL_WIDTH = 72;

    private final SaleEditor editor;
    private final Lot lot;
    private final URI server;

    LotView(SaleEditor editor, Lot lot, URI server) {
        this.editor = editor;
        this.lot = lot;
        this.server = server;
    }

    VBox root() {
        VBox box = Layouts.column(8);
        Runnable fill =
                () -> box.getChildren().setAll(lot.lines().isEmpty() ? List.of() : lot.isGrid() ? grid() : rows());
        lot.lines().subscribe(fill);
        lot.ownPrices().on().subscribe(fill);
        fill.run();
        return Layouts.column(8, box, Layouts.width(200, Inputs.labelled(lot.limit())));
    }

    private List<Node> rows() {
        return Stream.<Node>concat(lot.lines().stream().map(this::row), Stream.of(Inputs.labelled(lot.name())))
                .toList();
    }

    private Node row(Line line) {
        Product product = line.product();
        return head(
                List.of(line),
                SaleBook.title(product.name(), product.option().isEmpty() ? null : product.option()),
                product.sku() + " · ",
                Layouts.width(90, Inputs.labelled(line.size())),
                Layouts.width(120, Inputs.labelled(line.price())),
                Layouts.width(120, Inputs.labelled(line.units())));
    }

    private List<Node> grid() {
        Line first = lot.lines().getFirst();
        boolean ownPrices = lot.ownPrices().on().get();
        VBox choice = Ui.rigid(Inputs.labelled(lot.ownPrices()));
        HBox.setMargin(choice, new Insets(LABEL_HEIGHT + 8, 0, 0, 0));
        Node price = ownPrices ? Layouts.width(120, new Region()) : Layouts.width(120, Inputs.labelled(first.price()));
        List<Node> parts = new ArrayList<>(
                List.of(head(lot.lines(), first.product().name(), "", choice, price), cells(tr("Units"), Line::units)));
        if (ownPrices) {
            parts.add(cells(first.price().label(), Line::price));
        }
        return parts;
    }

    private Node cells(String caption, Function<Line, Field<?>> field) {
        Node grid = SaleGrid.of(
                lot.lines(),
                line -> new SaleGrid.Place(line.product().size(), line.product().colour()),
                line -> {
                    VBox cell = Layouts.width(CELL_WIDTH, Inputs.bare(field.apply(line)));
                    cell.getChildren()
                            .getFirst()
                            .setAccessibleText(caption + ", " + line.product().option());
                    return cell;
                });
        VBox block = Layouts.column(2, Ui.label(caption, "caption"), grid);
        block.setPadding(new Insets(0, 0, 0, 42));
        return block;
    }

    private HBox head(List<Line> lines, String title, String prefix, Node... fields) {
        Product product = lines.getFirst().product();
        VBox name = Layouts.grow(Layouts.twoLines(
                title,
                prefix
                        + tr(
                                "Usually %s · %s available",
                                Formats.money(product.priceMinor(), product.currency()),
                                Formats.count(
                                        lines.stream().mapToLong(Line::free).sum()))));
        name.setMinWidth(0);
        name.setAlignment(Pos.TOP_LEFT);
        Button remove =
                Ui.iconButton("remove-" + product.sku(), tr("Remove"), Feather.X, () -> editor.remove(lot, lines));
        remove.setVisible(lines.stream().allMatch(line -> line.stored() == null));
        StackPane picture = Thumbnail.of(34, server, product.pictureUrl());
        Stream.of(picture, name, remove).forEach(node -> HBox.setMargin(node, new Insets(LABEL_HEIGHT, 0, 0, 0)));
        HBox head = new HBox(8, picture, name);
        head.getChildren().addAll(fields);
        head.getChildren().add(remove);
        return head;
    }
}
