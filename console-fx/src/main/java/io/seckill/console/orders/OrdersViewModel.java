package io.seckill.console.orders;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.session.SaleBook;
import io.seckill.console.session.SalePicker;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.work.Loadable;
import io.seckill.console.work.Pager;
import io.seckill.console.work.SafeFiles;
import io.seckill.model.client.OrdersApi;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.report.Export;
import io.seckill.model.report.OrderDetail;
import io.seckill.model.report.OrderFilter;
import io.seckill.model.report.OrderSummary;
import io.seckill.model.report.Statement;
import io.seckill.model.sale.SaleState;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

public final class OrdersViewModel {
    private final Workspace workspace;
    private final SalePicker scope;
    private final ObjectProperty<Optional<OrderStatus>> status = new SimpleObjectProperty<>(Optional.empty());
    private final StringProperty words = new SimpleStringProperty("");
    private final Pager<OrderSummary> orders;
    private final Pager<Payment> owed;
    private final Loadable<OrderDetail> detail;
    private final Loadable<Statement> statement;
    private final ReadOnlyBooleanWrapper exporting = new ReadOnlyBooleanWrapper();
    private String openOrderId = "";

    public OrdersViewModel(Workspace workspace) {
        this.workspace = workspace;
        orders = new Pager<>(workspace.connection());
        owed = new Pager<>(workspace.connection());
        detail = new Loadable<>(workspace.connection());
        statement = new Loadable<>(workspace.connection());
        scope = new SalePicker(workspace, OrdersViewModel::scopes);
        scope.id().subscribe(id -> {
            search();
            owed.search(cursor -> api().payments(id.isEmpty() ? null : id, PaymentState.OWED, cursor));
            statement.set(null);
        });
        status.subscribe((before, after) -> search());
        words.subscribe((before, after) -> search());
    }

    private static List<SalePicker.Pick> scopes(SaleBook book) {
        return Stream.of(
                        Stream.of(new SalePicker.Pick("", tr("All sales"))),
                        book.campaigns().stream()
                                .map(campaign ->
                                        new SalePicker.Pick(campaign.id(), tr("Campaign: %s", campaign.name()))),
                        book.sales().stream()
                                .filter(sale -> sale.state() != SaleState.DRAFT)
                                .map(SalePicker.Pick::of))
                .flatMap(Function.identity())
                .toList();
    }

    private void search() {
        String id = scope.id().get();
        OrderFilter filter =
                new OrderFilter(id.isEmpty() ? null : id, status.get().orElse(null), words.get());
        orders.search(cursor -> api().search(filter, cursor));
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
            detail.load(() -> api().get(id));
        }
    }

    void loadStatement() {
        String id = scope.id().get();
        if (!id.isEmpty()) {
            statement.load(() -> api().statement(id));
        }
    }

    OrderCommands commands(OrderDetail order) {
        return new OrderCommands(workspace, order, this::refreshOrders);
    }

    void markRefunded(Payment payment) {
        workspace.confirm(
                tr("Mark the refund as made?"),
                tr(
                        "This records that %s of payment %s went back to the shopper. Seckill moves no money: refund it at your payment provider.",
                        Formats.money(payment.totalMinor(), payment.currency()), payment.reference()),
                tr("Mark as refunded"),
                () -> api().markRefunded(payment.id()),
                owed::refresh);
    }

    void export(Export what) {
        String id = scope.id().get();
        workspace.desktop().chooseToSave(id + "-" + what.fileName()).ifPresent(file -> {
            exporting.set(true);
            workspace
                    .connection()
                    .run(
                            () -> SafeFiles.save(api().export(id, what), file),
                            saved -> {
                                exporting.set(false);
                                workspace.dialogs().inform(tr("Saved %s", saved));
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

    ObjectProperty<Optional<OrderStatus>> status() {
        return status;
    }

    StringProperty words() {
        return words;
    }

    Pager<OrderSummary> orders() {
        return orders;
    }

    Pager<Payment> owed() {
        return owed;
    }

    Loadable<OrderDetail> detail() {
        return detail;
    }

    Loadable<Statement> statement() {
        return statement;
    }

    ReadOnlyBooleanProperty exporting() {
        return exporting.getReadOnlyProperty();
    }
}
