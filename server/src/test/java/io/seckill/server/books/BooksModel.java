package io.seckill.server.books;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A campaign's books as the manual describes them, sharing no code with the server. */
final class BooksModel {
    static final int MAX_QUANTITY = 3;
    static final int MAX_LAPSES = 2;
    static final int CAMPAIGN_LIMIT = 4;
    static final int PRODUCT_STOCK = 17;
    static final long PRICE_MINOR = 1000;

    static final class ModelOrder {
        final ModelSale sale;
        final int shopper;
        final int quantity;
        final long priceMinor;
        String status;
        boolean restocked;
        boolean unclaimed;
        String id;

        ModelOrder(ModelSale sale, int shopper, int quantity, String status) {
            this.sale = sale;
            this.shopper = shopper;
            this.quantity = quantity;
            this.status = status;
            priceMinor = sale.priceMinor;
        }

        boolean live() {
            return !status.equals("cancelled") && !status.equals("expired") && !restocked;
        }
    }

    static final class ModelPayment {
        final ModelOrder order;
        String state;
        boolean couldPay;
        String id;

        ModelPayment(ModelOrder order) {
            this.order = order;
        }
    }

    static final class ModelSale {
        final int index;
        final boolean draw;
        final boolean fair;
        final Set<Integer> missed = new HashSet<>();
        final boolean hasWaitlist;
        final List<ModelOrder> waiting = new ArrayList<>();
        final Map<Integer, Integer> lapses = new HashMap<>();
        final Set<Integer> guests = new HashSet<>();
        long priceMinor = PRICE_MINOR;
        String code;
        boolean forGuests;
        int stock;
        int available;
        int returned;
        boolean paused;
        boolean shut;
        boolean drawn;
        boolean closed;

        ModelSale(int index, String allocation, boolean hasWaitlist, int stock) {
            this.index = index;
            draw = allocation.equals("draw");
            fair = allocation.equals("fair_start");
            this.hasWaitlist = hasWaitlist;
            this.stock = stock;
            available = stock;
        }

        boolean admits(int shopper, String typed) {
            return (code == null && !forGuests)
                    || (forGuests && guests.contains(shopper))
                    || (code != null && code.equalsIgnoreCase(typed));
        }

        boolean awaitsDraw() {
            return draw && shut && !drawn;
        }
    }

    final List<ModelSale> sales = List.of(
            new ModelSale(0, "first_come", false, 4),
            new ModelSale(1, "first_come", true, 2),
            new ModelSale(2, "fair_start", false, 3),
            new ModelSale(3, "draw", false, 3));
    final List<ModelOrder> orders = new ArrayList<>();
    final List<ModelPayment> payments = new ArrayList<>();
    final Set<Integer> banned = new HashSet<>();
    final Set<Integer> erased = new HashSet<>();
    int inProduct = PRODUCT_STOCK - 12;

    /** The rarer turns that this history has taken. */
    final Set<String> seen = new HashSet<>();

    int units(ModelSale sale, String... statuses) {
        int units = 0;
        for (ModelOrder order : orders) {
            units +=
                    order.sale == sale && order.live() && List.of(statuses).contains(order.status) ? order.quantity : 0;
        }
        return units;
    }

    int unsold() {
        return inProduct
                + sales.stream()
                        .mapToInt(sale -> sale.available + units(sale, "held"))
                        .sum();
    }

    boolean barred(int shopper) {
        return banned.contains(shopper) || erased.contains(shopper);
    }

    Optional<ModelOrder> liveOrder(ModelSale sale, int shopper) {
        return orders.stream()
                .filter(order -> order.sale == sale && order.shopper == shopper && order.live())
                .findFirst();
    }

    /** A pattern for the code of the refusal, or null after adding the order. */
    String buy(ModelSale sale, int shopper, int quantity, boolean mayWait, long seenPriceMinor) {
        if (sale.shut || sale.paused) {
            return sale.shut ? "ended" : "paused";
        }
        boolean late = sale.fair && sale.drawn;
        if (quantity > MAX_QUANTITY
                || unitsOf(shopper) + quantity > CAMPAIGN_LIMIT
                || sale.lapses.getOrDefault(shopper, 0) >= MAX_LAPSES) {
            return sale.available == 0 && !mayWait && !sale.fair ? "sold_out|limit_reached" : "limit_reached";
        }
        if (quantity > (sale.draw ? sale.stock : sale.available) && !mayWait && !late) {
            return sale.available == 0 ? "sold_out" : "not_enough_stock";
        }
        if (seenPriceMinor != sale.priceMinor) {
            return "price_changed";
        }
        ModelOrder order = new ModelOrder(sale, shopper, quantity, "held");
        if ((sale.draw || sale.fair) && !late) {
            order.status = "entered";
        } else if (quantity <= sale.available && (!late || sale.waiting.isEmpty())) {
            sale.available -= quantity;
            note(late, "a latecomer buys at once");
        } else {
            note(late && quantity <= sale.available, "a latecomer waits though units are free");
            order.status = "waitlisted";
            sale.waiting.add(order);
        }
        orders.add(order);
        return null;
    }

    private int unitsOf(int shopper) {
        return orders.stream()
                .filter(order -> order.shopper == shopper && order.live())
                .mapToInt(order -> order.quantity)
                .sum();
    }

    private void note(boolean happened, String turn) {
        if (happened) {
            seen.add(turn);
        }
    }

    /** The entry that the shopper has afterwards, or null for a refusal. */
    ModelOrder changeEntry(ModelOrder entry, int quantity) {
        if (entry.sale.paused || quantity == entry.quantity) {
            return entry.sale.paused ? null : entry;
        }
        if (quantity > Math.min(MAX_QUANTITY, entry.sale.stock)
                || unitsOf(entry.shopper) - entry.quantity + quantity > CAMPAIGN_LIMIT) {
            return null;
        }
        entry.status = "cancelled";
        orders.add(new ModelOrder(entry.sale, entry.shopper, quantity, "entered"));
        seen.add("an entry is changed");
        return orders.getLast();
    }

    boolean claim(ModelOrder order) {
        note(order.unclaimed && order.status.equals("held"), "a turn is claimed");
        order.unclaimed = false;
        return order.status.matches("held|paid");
    }

    boolean cancel(ModelOrder order, boolean byShopper) {
        if (order.status.matches("paid|refunded") || (order.status.equals("entered") && order.sale.shut)) {
            return false;
        }
        if (order.live()) {
            drop(order, "cancelled", byShopper);
        }
        return true;
    }

    void drop(ModelOrder order, String status, boolean byShopper) {
        boolean held = order.status.equals("held");
        order.status = status;
        order.sale.waiting.remove(order);
        if (held) {
            boolean forgiven = byShopper && order.unclaimed && order.sale.missed.add(order.shopper);
            note(byShopper && order.unclaimed, forgiven ? "a first missed turn is forgiven" : "a later one is a lapse");
            order.sale.lapses.merge(order.shopper, byShopper && !forgiven ? 1 : 0, Integer::sum);
            free(order.sale, order.quantity);
        }
    }

    void erase(int shopper) {
        erased.add(shopper);
        sales.forEach(sale -> liveOrder(sale, shopper).ifPresent(order -> cancel(order, false)));
    }

    ModelPayment pay(ModelOrder order, boolean inFull) {
        ModelPayment payment = new ModelPayment(order);
        payment.couldPay = inFull && order.status.equals("paid");
        payment.state = inFull && order.status.equals("held") ? "kept" : "owed";
        order.status = payment.state.equals("kept") ? "paid" : order.status;
        if (payment.state.equals("kept") && order.priceMinor != order.sale.priceMinor) {
            seen.add("an order keeps its price");
        }
        payments.add(payment);
        return payment;
    }

    void refund(ModelOrder order, boolean restock) {
        payments.stream()
                .filter(payment -> payment.order == order && payment.state.equals("kept"))
                .forEach(payment -> payment.state = "refunded");
        order.status = "refunded";
        order.restocked = restock;
        if (restock) {
            free(order.sale, order.quantity);
        }
    }

    void refund(ModelPayment payment) {
        boolean paidItsOrder = payment.state.equals("kept");
        payment.state = "refunded";
        if (paidItsOrder) {
            payments.stream()
                    .filter(other -> other.order == payment.order && other.couldPay && other.state.equals("owed"))
                    .findFirst()
                    .ifPresentOrElse(
                            other -> {
                                other.state = "kept";
                                seen.add("a second payment is kept");
                            },
                            () -> refund(payment.order, false));
        }
    }

    /** The rest of the payment stays as it is, but can no longer take another's place. */
    void refundPart(ModelPayment payment, boolean restock) {
        payment.couldPay = false;
        if (restock) {
            payment.order.status = "refunded";
            payment.order.restocked = true;
            free(payment.order.sale, payment.order.quantity);
            seen.add("a part refund frees the units");
        }
    }

    boolean changeStock(ModelSale sale, int delta) {
        if (sale.closed || sale.awaitsDraw() || delta > inProduct || -delta > sale.available) {
            return false;
        }
        sale.stock += delta;
        inProduct -= delta;
        free(sale, delta);
        return true;
    }

    private void free(ModelSale sale, int units) {
        if (sale.closed) {
            sale.returned += units;
            inProduct += units;
            return;
        }
        sale.available += units;
        if (sale.shut || !sale.paused) {
            serve(sale, sale.shut ? sale.available : units);
        } else if (units > 0 && !sale.waiting.isEmpty()) {
            seen.add("an offer waits for the resumption");
        }
    }

    /** Units that have gathered go to the lists of the running sales. */
    void settle() {
        for (ModelSale sale : sales) {
            int wanted = 0;
            for (ModelOrder order : sale.waiting) {
                wanted += !barred(order.shopper) && wanted + order.quantity <= sale.available ? order.quantity : 0;
            }
            serve(sale, sale.shut || sale.paused ? 0 : wanted);
        }
    }

    private void serve(ModelSale sale, int units) {
        int left = units;
        for (ModelOrder order : List.copyOf(sale.waiting)) {
            if (order.quantity <= left) {
                left -= barred(order.shopper) ? 0 : order.quantity;
                giveTurn(order);
            }
        }
    }

    private void giveTurn(ModelOrder order) {
        order.sale.waiting.remove(order);
        if (barred(order.shopper)) {
            order.status = "cancelled";
            seen.add(erased.contains(order.shopper) ? "an erased shopper is passed over" : "a ban passes one over");
        } else {
            order.status = "held";
            order.unclaimed = order.sale.fair;
            order.sale.available -= order.quantity;
        }
    }

    void draw(ModelSale sale, List<ModelOrder> byRank) {
        sale.drawn = true;
        byRank.forEach(order -> order.status = "waitlisted");
        sale.waiting.addAll(byRank);
        if (sale.fair && sale.paused) {
            note(!byRank.isEmpty(), "a start falls into a pause");
            return;
        }
        int left = sale.available;
        for (ModelOrder order : byRank) {
            if (order.quantity <= left) {
                left -= order.quantity;
                giveTurn(order);
            }
        }
        serve(sale, sale.available);
    }

    void close(ModelSale sale) {
        if (!sale.waiting.isEmpty()) {
            seen.add("a list expires");
        }
        orders.stream()
                .filter(order -> order.sale == sale && order.status.matches("entered|waitlisted"))
                .forEach(order -> {
                    note(order.status.equals("entered"), "a lobby is called off");
                    order.status = "expired";
                });
        sale.waiting.clear();
        sale.shut = true;
        sale.closed = true;
        free(sale, sale.available);
        sale.available = 0;
    }
}
