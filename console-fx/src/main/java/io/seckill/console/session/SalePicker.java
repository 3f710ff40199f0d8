package io.seckill.console.session;

import io.seckill.console.text.Formats;
import io.seckill.model.sale.Sale;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The choice of the sale or campaign that a screen is about. It stays put while the sales' figures change. */
public final class SalePicker {
    /** An empty id stands for all sales. */
    public record Pick(String id, String title, @Nullable Instant start) {
        public Pick(String id, String title) {
            this(id, title, null);
        }

        public static Pick of(Sale sale) {
            return new Pick(sale.id(), SaleBook.title(sale), sale.startsAt());
        }

        public static Pick of(SaleGroup group) {
            return new Pick(group.id(), group.title(), group.lead().startsAt());
        }

        /** Worded only when it is shown, since there may be thousands. */
        public String label() {
            return start == null ? title : title + "  ·  " + Formats.dateTime(start);
        }
    }

    private final Workspace workspace;
    private final Function<SaleBook, List<Pick>> offer;
    private final ObservableList<Pick> options = FXCollections.observableArrayList();
    private final ObjectProperty<Pick> chosen = new SimpleObjectProperty<>();
    private final ReadOnlyStringWrapper id = new ReadOnlyStringWrapper("");
    private boolean updating;

    public SalePicker(Workspace workspace, Function<SaleBook, List<Pick>> offer) {
        this.workspace = workspace;
        this.offer = offer;
        chosen.subscribe((before, after) -> {
            if (!updating && after != null) {
                id.set(after.id());
            }
        });
        workspace.sales().onValue(book -> update());
    }

    public void choose(String wanted) {
        update(wanted);
    }

    /** Reads the offer again. */
    public void update() {
        update(id.get());
    }

    private void update(String wanted) {
        List<Pick> picks = offer.apply(workspace.saleBook());
        Optional<Pick> pick = picks.stream()
                .filter(option -> option.id().equals(wanted))
                .findFirst()
                .or(() -> workspace.saleBook().group(wanted).map(Pick::of).filter(picks::contains))
                .or(() -> picks.stream().findFirst());
        // A combo box drops its value when its items are replaced, which is no choice of the user's.
        updating = true;
        if (!picks.equals(options)) {
            chosen.set(null);
            options.setAll(picks);
        }
        chosen.set(pick.orElse(null));
        updating = false;
        id.set(pick.map(Pick::id).orElse(""));
    }

    public ObservableList<Pick> options() {
        return options;
    }

    public ObjectProperty<Pick> chosen() {
        return chosen;
    }

    /** Empty while there is nothing to choose. */
    public ReadOnlyStringProperty id() {
        return id.getReadOnlyProperty();
    }
}
