package io.seckill.server.books;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.books.BooksModel.ModelOrder;
import io.seckill.server.books.BooksModel.ModelSale;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Seeded commands on a campaign of a plain sale, one with a waitlist, a fair start and a draw. After each, the shop must be as the model is. */
final class History {
    static final int SHOPPERS = 7;

    private static final int STEPS = 100;
    private static final List<Integer> QUANTITIES = List.of(1, 1, 1, 2, 2, 3, 4);

    private enum Kind {
        BUY(34),
        CANCEL(5),
        STAFF_CANCEL(1),
        EXPIRE(3),
        PAY(8),
        UNDERPAY(1),
        REFUND(1),
        RESTOCKING_REFUND(2),
        REFUND_PAYMENT(3),
        REFUND_PART(2),
        ADD(3),
        REMOVE(1),
        PAUSE(2),
        RESUME(5),
        END(4),
        START(4),
        CLAIM(3),
        MISS(5),
        CHANGE_ENTRY(2),
        BAN(2),
        LIFT_BAN(2),
        ERASE(1),
        REPRICE(2),
        RESTRICT(2),
        REBUILD(1),
        IMPORT(1);

        private final int weight;

        Kind(int weight) {
            this.weight = weight;
        }
    }

    private static final List<Kind> KINDS = Arrays.stream(Kind.values())
            .flatMap(kind -> Collections.nCopies(kind.weight, kind).stream())
            .toList();

    private final BooksModel model;
    private final TestedShop shop;
    private final Random random;

    private History(BooksModel model, TestedShop shop, long seed) {
        this.model = model;
        this.shop = shop;
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    /** {@code -Dseed=N} tries other histories, or repeats one that failed. */
    static LongStream seeds(int count) {
        long first = Long.getLong("seed", 20270102);
        return LongStream.range(first, first + count);
    }

    static BooksModel play(long seed, Function<BooksModel, TestedShop> open) {
        BooksModel model = new BooksModel();
        History history = new History(model, open.apply(model), seed);
        try {
            IntStream.range(0, STEPS).forEach(history::step);
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("In the history of -Dseed=" + seed, e);
        }
        return model;
    }

    private void step(int number) {
        Kind kind = KINDS.get(random.nextInt(KINDS.size()));
        ModelSale sale = model.sales.get(random.nextInt(model.sales.size()));
        int shopper = random.nextInt(SHOPPERS);
        int quantity = QUANTITIES.get(random.nextInt(QUANTITIES.size()));
        switch (kind) {
            case BUY -> buy(sale, shopper, quantity);
            case CANCEL, STAFF_CANCEL ->
                pick(model.orders).ifPresent(order -> {
                    boolean byShopper = kind == Kind.CANCEL && !model.barred(order.shopper);
                    assertThat(shop.cancel(order, byShopper)).isEqualTo(model.cancel(order, byShopper));
                });
            case EXPIRE -> pick("held").ifPresent(this::expire);
            case PAY, UNDERPAY ->
                (random.nextInt(4) == 0 ? pick(model.orders) : pick("held", "paid"))
                        .ifPresent(order -> model.pay(order, kind == Kind.PAY).id =
                                shop.pay(order, order.quantity * order.priceMinor - (kind == Kind.PAY ? 0 : 1)));
            case REFUND, RESTOCKING_REFUND ->
                pick("paid").ifPresent(order -> {
                    shop.refund(order, kind == Kind.RESTOCKING_REFUND);
                    model.refund(order, kind == Kind.RESTOCKING_REFUND);
                });
            case REFUND_PAYMENT ->
                pick(model.payments.stream()
                                .filter(payment -> !payment.order.restocked)
                                .toList())
                        .ifPresent(payment -> {
                            shop.refund(payment);
                            model.refund(payment);
                        });
            case REFUND_PART ->
                pick(model.payments.stream()
                                .filter(payment -> !payment.state.equals("refunded"))
                                .toList())
                        .ifPresent(payment -> {
                            boolean restock =
                                    payment.state.equals("kept") && !payment.order.restocked && random.nextBoolean();
                            shop.refundPart(payment, restock);
                            model.refundPart(payment, restock);
                        });
            case ADD, REMOVE -> {
                int delta = kind == Kind.ADD ? quantity : -quantity;
                assertThat(shop.changeStock(sale, delta)).isEqualTo(model.changeStock(sale, delta));
            }
            case PAUSE, RESUME -> {
                assertThat(shop.setPaused(sale, kind == Kind.PAUSE)).isEqualTo(!sale.shut);
                sale.paused = kind == Kind.PAUSE;
            }
            // A draw takes three steps, and the others should mostly outlast it.
            case END -> end(random.nextBoolean() ? model.sales.getLast() : sale, number);
            case START ->
                model.sales.stream()
                        .filter(each -> each.fair && !each.drawn && !each.shut && number > STEPS / 8)
                        .forEach(each -> draw(each, shop.start(each)));
            case CLAIM ->
                pickInFairStart("held|paid|waitlisted|expired")
                        .ifPresent(order -> assertThat(shop.claim(order)).isEqualTo(model.claim(order)));
            case MISS ->
                pickInFairStart("held").filter(order -> order.unclaimed).ifPresent(this::expire);
            case CHANGE_ENTRY -> pickInFairStart("entered").ifPresent(entry -> changeEntry(entry, quantity));
            case BAN, LIFT_BAN -> {
                if (kind == Kind.BAN ? model.banned.add(shopper) : model.banned.remove(shopper)) {
                    shop.setBanned(shopper, kind == Kind.BAN);
                }
            }
            case ERASE ->
                pick("entered", "waitlisted").ifPresent(order -> {
                    shop.erase(order.shopper);
                    model.erase(order.shopper);
                });
            case REPRICE -> {
                sale.priceMinor = BooksModel.PRICE_MINOR + 100L * random.nextInt(-1, 2);
                assertThat(shop.correct(sale)).isEqualTo(!sale.shut);
            }
            case RESTRICT -> {
                sale.code = random.nextBoolean() ? "Friends" : null;
                sale.forGuests = random.nextBoolean();
                sale.guests.clear();
                random.ints(SHOPPERS, 0, SHOPPERS)
                        .filter(guest -> !model.erased.contains(guest))
                        .forEach(sale.guests::add);
                assertThat(shop.correct(sale)).isEqualTo(!sale.shut);
            }
            case REBUILD -> shop.rebuildGate();
            case IMPORT -> {
                model.inProduct += quantity - 1;
                shop.setUnsold(model.unsold());
            }
        }
        model.settle();
        shop.awaitState(expected(), "step " + number + ", " + kind);
    }

    private Optional<ModelOrder> pick(String... statuses) {
        return pick(model.orders.stream()
                .filter(order -> List.of(statuses).contains(order.status))
                .toList());
    }

    private Optional<ModelOrder> pickInFairStart(String statuses) {
        return pick(model.orders.stream()
                .filter(order -> order.sale.fair && order.status.matches(statuses) && !model.barred(order.shopper))
                .toList());
    }

    private void expire(ModelOrder order) {
        shop.expire(order);
        model.drop(order, "expired", true);
    }

    private void changeEntry(ModelOrder entry, int quantity) {
        String id = shop.changeEntry(entry, quantity);
        ModelOrder expected = model.changeEntry(entry, quantity);
        assertThat(id == null).as("refused").isEqualTo(expected == null);
        assertThat(entry.id.equals(id)).as("unchanged").isEqualTo(expected == entry);
        if (expected != null) {
            expected.id = id;
        }
    }

    private void draw(ModelSale sale, List<String> idsByRank) {
        model.draw(
                sale,
                model.orders.stream()
                        .filter(order -> order.sale == sale && order.status.equals("entered"))
                        .sorted(Comparator.comparingInt(order -> idsByRank.indexOf(order.id)))
                        .toList());
    }

    private <T> Optional<T> pick(List<T> items) {
        return items.isEmpty() ? Optional.empty() : Optional.of(items.get(random.nextInt(items.size())));
    }

    private void buy(ModelSale sale, int shopper, int quantity) {
        if (model.barred(shopper) || !enters(sale, shopper)) {
            return;
        }
        long seenPriceMinor = random.nextInt(8) == 0 ? BooksModel.PRICE_MINOR : sale.priceMinor;
        boolean mayWait = sale.hasWaitlist && random.nextInt(4) > 0;
        Optional<ModelOrder> live = model.liveOrder(sale, shopper);
        String expected = live.isPresent()
                ? "repeat"
                : requireNonNullElse(model.buy(sale, shopper, quantity, mayWait, seenPriceMinor), "new");
        TestedShop.Bought bought = shop.buy(sale, shopper, quantity, mayWait, seenPriceMinor, expected);
        assertThat(bought.outcome()).isIn(List.of(expected.split("\\|")));
        live.ifPresent(order -> assertThat(bought.orderId()).isEqualTo(order.id));
        if (expected.equals("new")) {
            model.orders.getLast().id = bought.orderId();
        }
    }

    /** A sale that is shut or paused answers for itself, when the shopper buys. */
    private boolean enters(ModelSale sale, int shopper) {
        if (sale.shut || sale.paused || (sale.code == null && !sale.forGuests)) {
            return true;
        }
        String code = random.nextBoolean() ? "FRIENDS" : "Friend";
        boolean admitted = sale.admits(shopper, code);
        assertThat(shop.admits(sale, shopper, code, admitted)).isEqualTo(admitted);
        model.seen.add(
                !admitted
                        ? "a stranger is kept out"
                        : sale.admits(shopper, null) ? "a guest is let in" : "a code lets one in");
        return admitted;
    }

    private void end(ModelSale sale, int number) {
        if (number < STEPS / 4) {
            return;
        }
        if (sale.awaitsDraw()) {
            draw(sale, shop.draw(sale));
        } else if (sale.draw && !sale.shut) {
            shop.end(sale);
            sale.shut = true;
        } else {
            shop.end(sale);
            model.close(sale);
        }
    }

    private TestedShop.State expected() {
        return new TestedShop.State(
                model.inProduct,
                model.sales.stream()
                        .map(sale -> List.of(
                                sale.stock,
                                sale.available,
                                model.units(sale, "held"),
                                model.units(sale, "paid", "refunded"),
                                sale.returned))
                        .toList(),
                model.orders.stream()
                        .map(order -> order.unclaimed && order.status.equals("held") ? "turn" : order.status)
                        .toList(),
                model.payments.stream().map(payment -> payment.state).toList());
    }
}
