package io.seckill.sim.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Finds the node's capacity, offers twice as much for six times the length of a run, and then half as much. */
final class Overload implements Scenario {
    private static final int SHOPPERS = 200_000;

    /** More than the node lets be in flight, so that it is the node that turns people away. */
    private static final int CONNECTIONS = 12_000;

    /** Enough that the node never waits for the next request, and few enough that it refuses none. */
    private static final int CAPACITY_CONNECTIONS = 2_000;

    private static final int LENGTH_IN_RUNS = 6;
    private static final int ALLOWED_RECOVERY_SECONDS = 5;
    private static final int WATCHED_RECOVERY_SECONDS = 8;

    private final String name;
    private final int requestsPerPurchase;

    private Overload(String name, int requestsPerPurchase) {
        this.name = name;
        this.requestsPerPurchase = requestsPerPurchase;
    }

    /** Nine in ten ask for a picture captcha, the dearest step that a whole crowd takes; the tenth buys and wins. */
    static Scenario ofEntrants() {
        return new Overload("overload", 10);
    }

    /** Every request buys and wins. */
    static Scenario ofWinners() {
        return new Overload("overload-buy", 1);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        int port = rig.node().port();
        int seconds = rig.options().seconds;
        RealShop shop = new RealShop(rig, SHOPPERS);
        Supplier<String> requests = new Turns(shop, seconds * (LENGTH_IN_RUNS + 1) + rig.options().warmUpSeconds);
        double capacity;
        try (Arrivals paced = new Arrivals(port, CAPACITY_CONNECTIONS, requests)) {
            note(rig, "warm-up", paced.offer(Double.POSITIVE_INFINITY, rig.options().warmUpSeconds));
            capacity = note(rig, "capacity", paced.offer(Double.POSITIVE_INFINITY, seconds))
                    .usefulPerSecond();
        }
        try (Arrivals crowd = new Arrivals(port, CONNECTIONS, requests)) {
            Arrivals.Result during = note(rig, "twice", crowd.offer(2 * capacity, seconds * LENGTH_IN_RUNS));
            Arrivals.Result after = note(rig, "half", crowd.offer(capacity / 2, WATCHED_RECOVERY_SECONDS));
            rig.node().requireAlive();
            if (during.usefulPerSecond() > capacity * 1.1) {
                rig.note("", "The node beat its measured capacity, so less than twice the true one was offered.");
            }
            return List.of(
                    Figure.atLeast(0.8, "useful answers/s", during.usefulPerSecond(), "capacity", capacity),
                    Figure.atMost(
                            1, "back to normal, s", after.lastTroubleSeconds(), "allowed", ALLOWED_RECOVERY_SECONDS));
        }
    }

    private static Arrivals.Result note(Rig rig, String label, Arrivals.Result result) {
        rig.note(label, Figure.number(Math.rint(result.usefulPerSecond())) + " useful answers/s " + result.outcomes());
        return result;
    }

    /** The shoppers take turns, and all move on to the next sale after each round, so every purchase is a new one. */
    private final class Turns implements Supplier<String> {
        private final RealShop shop;
        private final List<String> sales = new ArrayList<>();
        private int turn;

        /** A sale for each second is more than any machine goes through. */
        Turns(RealShop shop, int seconds) {
            this.shop = shop;
            for (int i = 0; i < seconds; i++) {
                sales.add(shop.openSale());
            }
        }

        @Override
        public String get() {
            int number = turn % SHOPPERS;
            Shopper shopper = shop.shopper(sales.get(turn++ / SHOPPERS % sales.size()), number, number);
            return number % requestsPerPurchase == 0 ? shopper.buy() : shopper.request("GET", "/captcha", "");
        }
    }
}
