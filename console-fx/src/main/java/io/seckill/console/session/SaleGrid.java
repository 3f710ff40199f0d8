package io.seckill.console.session;

import static java.util.Objects.requireNonNullElse;

import io.seckill.console.ui.Ui;
import io.seckill.model.product.Product;
import io.seckill.model.sale.Sale;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Gatherers;
import javafx.scene.Node;
import javafx.scene.layout.GridPane;

/** An article's variants, with a column for each size and a row for each colour. */
public final class SaleGrid {
    /** Either may be empty. */
    public record Place(String size, String colour) {
        /** Sizes that were put together from unrelated products have only their option. */
        public static Place of(Sale sale) {
            String option = requireNonNullElse(sale.option(), "");
            return option.equals(Product.option(sale.size(), sale.colour()))
                    ? new Place(sale.size(), sale.colour())
                    : new Place(option, "");
        }
    }

    /** More sizes than this go on in a further block below. */
    private static final int MAX_COLUMNS = 8;

    private SaleGrid() {}

    public static <T> GridPane of(List<T> variants, Function<T, Place> place, Function<T, Node> cell) {
        GridPane grid = new GridPane(8, 6);
        Map<Place, T> byPlace = new LinkedHashMap<>();
        variants.forEach(variant -> byPlace.put(place.apply(variant), variant));
        List<String> colours =
                byPlace.keySet().stream().map(Place::colour).distinct().toList();
        int first = colours.equals(List.of("")) ? 0 : 1;
        int row = 0;
        for (List<String> sizes : byPlace.keySet().stream()
                .map(Place::size)
                .distinct()
                .gather(Gatherers.windowFixed(MAX_COLUMNS))
                .toList()) {
            for (int column = 0; column < sizes.size(); column++) {
                grid.add(Ui.label(sizes.get(column), "field-label"), first + column, row);
            }
            for (String colour : colours) {
                row++;
                if (first == 1) {
                    grid.add(Ui.rigid(Ui.label(colour, "field-label")), 0, row);
                }
                for (int column = 0; column < sizes.size(); column++) {
                    T variant = byPlace.get(new Place(sizes.get(column), colour));
                    if (variant != null) {
                        grid.add(cell.apply(variant), first + column, row);
                    }
                }
            }
            row++;
        }
        return grid;
    }
}
