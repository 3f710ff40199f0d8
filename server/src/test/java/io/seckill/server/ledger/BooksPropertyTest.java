package io.seckill.server.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.Json;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.sale.Audit;
import io.seckill.model.sale.SaleState;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.BooksModel.ModelOrder;
import io.seckill.server.ledger.BooksModel.ModelSale;
import io.seckill.server.platform.Sql;
import io.vertx.core.json.JsonObject;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random operations on a campaign of a plain sale, one with a waitlist and a draw must leave the books as the model has them. */
class BooksPropertyTest {
    private static final long PRICE_MINOR = 1000;

    enum Kind {
        BUY,
        CANCEL,
        STAFF_CANCEL,
        EXPIRE,
        PAY,
        UNDERPAY,
        REFUND,
        RESTOCKING_REFUND,
        ADD,
        REMOVE,
        PAUSE,
        RESUME,
        END,
        REBUILD,
        IMPORT
    }

    record Step(Kind kind, int pick, int shopper, int quantity) {}

    private final TestNode node = TestNode.shared();
    private final Api admin = node.admin();
    private BooksModel model;
    private List<TestSale> sales;
    private List<Api> shoppers;
    private String productPath;

    /** {@code -Dseed=N} tries other histories, or repeats one that failed. */
    static LongStream seeds() {
        long first = Long.getLong("seed", 20270102);
        return LongStream.range(first, first + 6);
    }

    private static List<Step> steps(Random random) {
        List<Kind> kinds = Arrays.stream(Kind.values())
                .flatMap(kind -> Collections.nCopies(weight(kind), kind).stream())
                .toList();
        List<Integer> quantities = List.of(1, 1, 1, 2, 2, 3, 4);
        return Stream.generate(() -> new Step(
                        kinds.get(random.nextInt(kinds.size())),
                        random.nextInt(1000),
                        random.nextInt(7),
                        quantities.get(random.nextInt(quantities.size()))))
                .limit(80)
                .toList();
    }

    private static int weight(Kind kind) {
        return switch (kind) {
            case BUY -> 26;
            case PAY -> 8;
            case CANCEL -> 5;
            case RESUME -> 4;
            case EXPIRE, REFUND, RESTOCKING_REFUND, ADD -> 3;
            case END -> 2;
            case STAFF_CANCEL, UNDERPAY, REMOVE, PAUSE, REBUILD, IMPORT -> 1;
        };
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theBooksAgreeWithTheModel(long seed) {
        System.out.println("The books' history from -Dseed=" + seed);
        open();
        for (Step step : steps(new Random(seed))) {
            apply(step, model.sales.get(step.pick % 3));
            Eventually.holds(() -> compareBooks(step));
        }
        model.orders.forEach(order -> assertThat(Json.name(real(order.sale)
                        .result(shoppers.get(order.shopper), order.id)
                        .status()))
                .isEqualTo(order.status));
        long owed = node.database()
                .call(sql -> sql.number("SELECT SUM(amount_minor) FROM payments WHERE state = 'owed' AND sale_id IN "
                        + Sql.in(sales.stream().map(TestSale::number).toList())));
        assertThat(owed).isEqualTo(model.owedMinor);
    }

    private void open() {
        model = new BooksModel();
        shoppers = Stream.generate(node::shopper).limit(7).toList();
        String productId = node.product(BooksModel.PRODUCT_STOCK);
        productPath = "/api/admin/products/" + productId;
        String campaignId = admin.post(
                        "/api/admin/campaigns",
                        JsonObject.of("name", "Model", "campaignLimit", BooksModel.CAMPAIGN_LIMIT))
                .expect(201)
                .text("id");
        List.of(new ModelSale(false, false, 4), new ModelSale(false, true, 3), new ModelSale(true, false, 3))
                .forEach(model::add);
        sales = model.sales.stream()
                .map(sale -> node.sale(node.terms(sale.stock)
                        .put("productId", productId)
                        .put("campaignId", campaignId)
                        .put("maxQuantity", BooksModel.MAX_QUANTITY)
                        .put("maxLapsedHolds", BooksModel.MAX_LAPSES)
                        .put("waitlist", sale.hasWaitlist)
                        .put("allocation", sale.draw ? "draw" : "first_come")))
                .toList();
    }

    private TestSale real(ModelSale sale) {
        return sales.get(model.sales.indexOf(sale));
    }

    private void compareBooks(Step after) {
        for (ModelSale sale : model.sales) {
            assertThat(real(sale).audit())
                    .as("after %s", after)
                    .extracting(
                            Audit::stock,
                            Audit::available,
                            Audit::queued,
                            Audit::held,
                            Audit::paid,
                            Audit::returned,
                            Audit::problems)
                    .containsExactly(
                            sale.stock,
                            sale.available,
                            0,
                            model.units(sale, "held"),
                            model.units(sale, "paid", "refunded"),
                            sale.returned,
                            List.of());
        }
        JsonObject product = admin.get(productPath).json();
        assertThat(List.of(product.getInteger("available"), product.getInteger("stock")))
                .containsExactly(model.inProduct, model.unsold());
    }

    private void apply(Step step, ModelSale sale) {
        switch (step.kind) {
            case BUY -> buy(sale, step);
            case CANCEL, STAFF_CANCEL -> pick(step).ifPresent(order -> cancel(order, step.kind == Kind.CANCEL));
            case EXPIRE -> pick(step, "held").ifPresent(this::expire);
            case PAY, UNDERPAY ->
                (step.pick % 3 == 0 ? pick(step) : pick(step, "held"))
                        .ifPresent(order -> pay(order, step.kind == Kind.PAY));
            case REFUND, RESTOCKING_REFUND ->
                pick(step, "paid").ifPresent(order -> refund(order, step.kind == Kind.RESTOCKING_REFUND));
            case ADD, REMOVE -> changeStock(sale, step.kind == Kind.ADD ? step.quantity : -step.quantity);
            case PAUSE, RESUME -> {
                admin.post(real(sale).adminPath("/" + Json.name(step.kind))).expect(sale.shut ? 409 : 200);
                sale.paused = step.kind == Kind.PAUSE;
            }
            case END -> end(sale);
            case REBUILD ->
                node.parts()
                        .keeper()
                        .rebuild(node.parts()
                                .offers()
                                .get(real(sale).number())
                                .row()
                                .gateId());
            case IMPORT -> {
                model.inProduct += step.quantity - 1;
                String file = "sku,name,price,currency,stock\n"
                        + admin.get(productPath).text("sku") + ",Kettle,50.00,EUR," + model.unsold() + "\n";
                admin.with("Content-Type", "text/csv")
                        .post("/api/admin/products/import", file)
                        .expect(200);
            }
        }
    }

    private Optional<ModelOrder> pick(Step step, String... statuses) {
        List<ModelOrder> fitting = model.orders.stream()
                .filter(order -> statuses.length == 0 || List.of(statuses).contains(order.status))
                .toList();
        return fitting.isEmpty() ? Optional.empty() : Optional.of(fitting.get(step.pick % fitting.size()));
    }

    private void buy(ModelSale sale, Step step) {
        Api shopper = shoppers.get(step.shopper);
        boolean mayWait = sale.hasWaitlist && step.pick % 4 > 0;
        Optional<ModelOrder> live = model.liveOrder(sale, step.shopper);
        String refusal = live.isPresent() ? null : model.buy(sale, step.shopper, step.quantity, mayWait);
        // Units that have just come back, and a gate just rebuilt, refuse for half a second; a refusal changes nothing.
        Answer answer = Eventually.get(
                () -> shopper.post(real(sale).buyPath(shopper) + "?quantity=" + step.quantity + "&waitlist=" + mayWait),
                got -> got.status() < 300 || (refusal != null && got.code().matches(refusal)));
        if (live.isPresent()) {
            assertThat(answer.expect(200).text("orderId")).isEqualTo(live.get().id);
        } else if (refusal != null) {
            answer.expect(409);
        } else {
            String id = answer.expect(202).text("orderId");
            model.orders.get(model.orders.size() - 1).id = id;
            Eventually.get(() -> real(sale).result(shopper, id), order -> order.createdAt() != null);
        }
    }

    private void cancel(ModelOrder order, boolean byShopper) {
        boolean paid = order.status.equals("paid") || order.status.equals("refunded");
        (byShopper
                        ? shoppers.get(order.shopper).post(real(order.sale).orderPath(order.id) + "/cancel")
                        : admin.post("/api/admin/orders/" + order.id + "/cancel"))
                .expect(paid ? 409 : 200);
        if (!paid && order.live()) {
            model.drop(order, "cancelled", byShopper);
        }
    }

    private void expire(ModelOrder order) {
        OrderId id = OrderId.parse(order.id).orElseThrow();
        node.parts().ledger().onSale(id.saleId(), (books, sale) -> {
            books.extend(OrderRow.find(books.sql(), id).orElseThrow(), 1);
            return sale;
        });
        Eventually.get(
                () -> real(order.sale).result(shoppers.get(order.shopper), order.id),
                now -> now.status() == OrderStatus.EXPIRED);
        model.drop(order, "expired", true);
    }

    private void pay(ModelOrder order, boolean inFull) {
        long amount = order.quantity * PRICE_MINOR - (inFull ? 0 : 1);
        boolean pays = inFull && order.status.equals("held");
        JsonObject payment = JsonObject.of("reference", UUID.randomUUID().toString(), "amountMinor", amount);
        for (int repeat = 0; repeat < 2; repeat++) {
            assertThat(admin.post("/api/admin/orders/" + order.id + "/payments", payment)
                            .expect(200)
                            .text("outcome"))
                    .isEqualTo(pays ? "paid" : "refund_due");
        }
        order.status = pays ? "paid" : order.status;
        model.owedMinor += pays ? 0 : amount;
    }

    private void refund(ModelOrder order, boolean restock) {
        admin.post("/api/admin/orders/" + order.id + "/refund", JsonObject.of("restock", restock))
                .expect(200);
        order.status = "refunded";
        order.restocked = restock;
        if (restock) {
            model.free(order.sale, order.quantity);
        }
    }

    private void changeStock(ModelSale sale, int delta) {
        boolean possible = !sale.closed && delta <= model.inProduct && -delta <= sale.available;
        admin.post(real(sale).adminPath("/stock"), JsonObject.of("delta", delta))
                .expect(possible ? 200 : 409);
        if (possible) {
            sale.stock += delta;
            model.inProduct -= delta;
            model.free(sale, delta);
        }
    }

    private void end(ModelSale sale) {
        admin.post(real(sale).adminPath("/end")).expect(200);
        if (!sale.draw || sale.shut) {
            model.close(sale);
            return;
        }
        Eventually.get(real(sale)::read, now -> now.state() == SaleState.ENDED);
        model.draw(
                sale,
                model.orders.stream()
                        .filter(order -> order.sale == sale && order.status.equals("entered"))
                        .sorted(Comparator.comparing(order -> real(sale)
                                .result(shoppers.get(order.shopper), order.id)
                                .rank()))
                        .toList());
    }
}
