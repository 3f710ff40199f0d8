package io.seckill.console.orders;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNull;

import io.seckill.console.session.SaleBook;
import io.seckill.console.session.SalePicker;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Messages;
import io.seckill.console.work.Loadable;
import io.seckill.console.work.Pager;
import io.seckill.console.work.Runner;
import io.seckill.console.work.SafeFiles;
import io.seckill.model.account.Language;
import io.seckill.model.client.OrdersApi;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.report.Export;
import io.seckill.model.report.GoodsSold;
import io.seckill.model.report.OrderDetail;
import io.seckill.model.report.OrderFilter;
import io.seckill.model.report.OrderSummary;
import io.seckill.model.report.Statement;
import io.seckill.model.sale.SaleState;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

public final class OrdersViewModel {

    /** An entry of the filter: a status, the packing list, or everything. */
    record Listed(@Nullable OrderStatus status, boolean toShip) {
        static final Listed ANY = new Listed(null, false);

        static List<Listed> all() {
            return Stream.concat(
                            Stream.of(ANY, new Listed(null, true)),
                            Stream.of(OrderStatus.values()).map(status -> new Listed(status, false)))
                    .toList();
        }

        String label() {
            return status != null ? Messages.label(status) : toShip ? tr("To ship") : tr("Any status");
        }
    }

    /** Each reading differs from the last, so that the pane's panels, which load by themselves, do so again. */
    record Opened(OrderDetail detail, long reading) {}

    /** A scope's money, and what it was paid for. */
    record Takings(Statement statement, GoodsSold goods) {}

    private final Workspace workspace;
    private final SalePicker scope;
    private final ObjectProperty<Listed> stage = new SimpleObjectProperty<>(Listed.ANY);
    private final Selection selection;
    private final StringProperty words = new SimpleStringProperty("");
    private final Pager<OrderSummary> orders;

    private final Loadable<Opened> detail;
    private final Loadable<Takings> statement;
    private final ReadOnlyBooleanWrapper exporting = new ReadOnlyBooleanWrapper();
    private String openOrderId = "";
    private long readings;

    public OrdersViewModel(Workspace workspace) {
        this.workspace = workspace;
        orders = new Pager<>(workspace.connection());

        detail = new Loadable<>(workspace.connection());
        statement = new Loadable<>(workspace.connection());
        selection = new Selection(workspace, this::refreshOrders);
        orders.shown().onValue(shown -> selection.update(shown.page().items()));
        scope = new SalePicker(workspace, OrdersViewModel::scopes);
        scope.id().subscribe(id -> {
            search();

            statement.set(null);
        });
        stage.subscribe((before, after) -> search());
        words.subscribe((before, after) -> search());
    }

    private static List<SalePicker.Pick> scopes(SaleBook book) {
        return Stream.of(
                        Stream.of(new SalePicker.Pick("", tr("All sales"))),
                        book.campaigns().stream()
                                .map(campaign ->
                                        new SalePicker.Pick(campaign.id(), tr("Campaign: %s", campaign.name()))),
                        articles(book),
                        book.sales().stream()
                                .filter(sale -> sale.state() != SaleState.DRAFT)
                                .map(SalePicker.Pick::of))
                .flatMap(Function.identity())
                .toList();
    }

    /** One entry for all the sales of an article that has several. */
    private static Stream<SalePicker.Pick> articles(SaleBook book) {
        return book.sales().stream()
                .filter(sale -> sale.state() != SaleState.DRAFT && sale.articleId() != null)
                .collect(Collectors.groupingBy(
                        sale -> requireNonNull(sale.articleId()), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .filter(article -> article.getValue().size() > 1)
                .map(article -> new SalePicker.Pick(
                        article.getKey(),
                        tr("Article: %s", article.getValue().getFirst().name())));
    }

    private OrderFilter filter() {
        String id = scope.id().get();
        return new OrderFilter(
                id.isEmpty() ? null : id,
                stage.get().status(),
                words.get(),
                stage.get().toShip());
    }

    private void search() {
        OrderFilter filter = filter();
        orders.search(cursor -> api().search(filter, cursor));
    }

    void tickAll() {
        selection.tickAll(filter());
    }

    void open(@Nullable OrderSummary order) {
        String id = order == null ? "" : order.orderId();
        if (!id.equals(openOrderId)) {
            openOrderId = id;
            detail.set(null);
            loadDetail();
        }
    }

    void refreshOrders() {
        orders.refresh();
        loadDetail();
    }

    private void loadDetail() {
        String id = openOrderId;
        if (!id.isEmpty()) {
            long reading = ++readings;
            detail.load(() -> new Opened(api().get(id), reading));
        }
    }

    void loadStatement() {
        String id = scope.id().get();
        if (!id.isEmpty()) {
            statement.load(() -> new Takings(api().statement(id), api().goods(id)));
        }
    }

    OrderCommands commands(OrderDetail order) {
        return new OrderCommands(workspace, order, this::refreshOrders);
    }

    void export(Export what) {
        String id = scope.id().get();
        save(id + "-" + what.fileName(), () -> api().export(id, what), _ -> {});
    }

    /** For all that the chosen sales have yet to ship. */
    void printSlips() {
        String id = filter().scopeId();
        print(() -> api().packingSlips(id, language()));
    }

    void printTicked() {
        List<String> ids = selection.toPrint();
        print(() -> api().packingSlips(ids, language()));
    }

    private void print(Runner.Job<InputStream> slips) {
        save("packing-slips.html", slips, file -> workspace.desktop().browse(file.toUri()));
    }

    private static Language language() {
        return Language.of(Messages.locale().toLanguageTag());
    }

    private void save(String name, Runner.Job<InputStream> content, Consumer<Path> then) {
        workspace.desktop().chooseToSave(name).ifPresent(file -> {
            exporting.set(true);
            workspace
                    .connection()
                    .run(
                            () -> SafeFiles.save(content.call(), file),
                            saved -> {
                                exporting.set(false);
                                workspace.dialogs().inform(tr("Saved %s", saved));
                                then.accept(saved);
                            },
                            failure -> {
                                exporting.set(false);
                                workspace.dialogs().complain(failure);
                            });
        });
    }

    private OrdersApi api() {
        return workspace.client().orders();
    }

    Workspace workspace() {
        return workspace;
    }

    SalePicker scope() {
        return scope;
    }

    ObjectProperty<Listed> stage() {
        return stage;
    }

    StringProperty words() {
        return words;
    }

    Pager<OrderSummary> orders() {
        return orders;
    }

    Loadable<Opened> detail() {
        return detail;
    }

    Selection selection() {
        return selection;
    }

    Loadable<Takings> statement() {
        return statement;
    }

    ReadOnlyBooleanProperty exporting() {
        return exporting.getReadOnlyProperty();
    }
}
