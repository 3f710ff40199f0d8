package io.seckill.server.ledger;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A campaign's books as the manual describes them, sharing no code with the server. */
final class BooksModel {
    static final int MAX_QUANTITY = 3;
    static final int MAX_LAPSES = 2;
    static final int CAMPAIGN_LIMIT = 4;
    static final int PRODUCT_STOCK = 14;

    static final class ModelOrder {
        final ModelSale sale;
        final int shopper;
        final int quantity;
        String status;
        boolean restocked;
        String id;

        ModelOrder(ModelSale sale, int shopper, int quantity, String status) {
            this.sale = sale;
            this.shopper = shopper;
            this.quantity = quantity;
            this.status = status;
        }

        boolean live() {
            return !status.equals("cancelled") && !status.equals("expired") && !restocked;
        }
    }

    static final class ModelSale {
        final boolean draw;
        final boolean hasWaitlist;
        final List<ModelOrder> waiting = new ArrayList<>();
        final Map<Integer, Integer> lapses = new HashMap<>();
        int stock;
        int available;
        int returned;
        boolean paused;
        boolean shut;
        boolean closed;

        ModelSale(boolean draw, boolean hasWaitlist, int stock) {
            this.draw = draw;
            this.hasWaitlist = hasWaitlist;
            this.stock = stock;
            available = stock;
        }
    }

    final List<ModelSale> sales = new ArrayList<>();
    final List<ModelOrder> orders = new ArrayList<>();
    int inProduct = PRODUCT_STOCK;
    long owedMinor;

    void add(ModelSale sale) {
        sales.add(sale);
        inProduct -= sale.stock;
    }

    int units(ModelSale sale, String... statuses) {
        return orders.stream()
                .filter(order ->
                        order.sale == sale && order.live() && List.of(statuses).contains(order.status))
                .mapToInt(order -> order.quantity)
                .sum();
    }

    int unsold() {
        return inProduct
                + sales.stream()
                        .mapToInt(sale -> sale.available + units(sale, "held"))
                        .sum();
    }

    Optional<ModelOrder> liveOrder(ModelSale sale, int shopper) {
        return orders.stream()
                .filter(order -> order.sale == sale && order.shopper == shopper && order.live())
                .findFirst();
    }

    /** The code of the refusal, or null after adding the order. */
    String buy(ModelSale sale, int shopper, int quantity, boolean mayWait) {
        int has = orders.stream()
                .filter(order -> order.shopper == shopper && order.live())
                .mapToInt(order -> order.quantity)
                .sum();
        if (sale.shut || sale.paused) {
            return sale.shut ? "ended" : "paused";
        }
        if (sale.available == 0 && !mayWait && overLimit(sale, shopper, quantity, has)) {
            return "sold_out|limit_reached";
        }
        if (overLimit(sale, shopper, quantity, has)) {
            return "limit_reached";
        }
        ModelOrder order = new ModelOrder(sale, shopper, quantity, "held");
        if (sale.draw && sale.available > 0) {
            order.status = "entered";
        } else if (quantity <= sale.available) {
            sale.available -= quantity;
        } else if (mayWait) {
            order.status = "waitlisted";
            sale.waiting.add(order);
        } else {
            return sale.available == 0 ? "sold_out" : "not_enough_stock";
        }
        orders.add(order);
        return null;
    }

    private static boolean overLimit(ModelSale sale, int shopper, int quantity, int has) {
        return quantity > MAX_QUANTITY
                || has + quantity > CAMPAIGN_LIMIT
                || sale.lapses.getOrDefault(shopper, 0) >= MAX_LAPSES;
    }

    void drop(ModelOrder order, String status, boolean byShopper) {
        boolean held = order.status.equals("held");
        order.status = status;
        order.sale.waiting.remove(order);
        if (held) {
            order.sale.lapses.merge(order.shopper, byShopper ? 1 : 0, Integer::sum);
            free(order.sale, order.quantity);
        }
    }

    void free(ModelSale sale, int units) {
        if (sale.closed) {
            sale.returned += units;
            inProduct += units;
            return;
        }
        sale.available += units;
        if (!sale.shut) {
            serve(sale, units);
        }
        serve(sale, sale.available);
    }

    private static void serve(ModelSale sale, int units) {
        int left = units;
        for (ModelOrder order : List.copyOf(sale.waiting)) {
            if (order.quantity <= left) {
                left -= order.quantity;
                sale.available -= order.quantity;
                order.status = "held";
                sale.waiting.remove(order);
            }
        }
    }

    void draw(ModelSale sale, List<ModelOrder> byRank) {
        sale.shut = true;
        byRank.forEach(order -> order.status = "waitlisted");
        sale.waiting.addAll(byRank);
        serve(sale, sale.available);
    }

    void close(ModelSale sale) {
        sale.waiting.forEach(order -> order.status = "expired");
        sale.waiting.clear();
        sale.shut = true;
        sale.closed = true;
        free(sale, sale.available);
        sale.available = 0;
    }
}
