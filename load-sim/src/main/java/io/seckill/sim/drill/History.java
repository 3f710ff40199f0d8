package io.seckill.sim.drill;

import io.seckill.model.order.OrderStatus;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** All that the clients were told. Times are on the drill's own clock, which is also the services'. */
final class History {

    record Buyer(long shopperId, long saleId) {}

    /** An order that a buy call named, and each status that it was then seen to have. */
    record Sighting(Buyer buyer, long firstSeenMillis, List<OrderStatus> statuses) {}

    record Refused(Buyer buyer, long sentMillis, long answeredMillis) {}

    record Receipt(long saleId, String orderId, boolean paid) {}

    final Map<String, Sighting> orders = new ConcurrentHashMap<>();
    final Queue<Refused> refusals = new ConcurrentLinkedQueue<>();

    /** Buy calls that got no definite answer, each of which may have made an order. */
    final Map<Buyer, Integer> unanswered = new ConcurrentHashMap<>();

    /** Every rank that an order was seen with, by sale and order. */
    private final Map<Long, Map<String, Set<Integer>>> ranks = new ConcurrentHashMap<>();

    final Map<String, Receipt> receipts = new ConcurrentHashMap<>();

    /** Answers that the API should never give, by sale. */
    final Map<Long, String> surprises = new ConcurrentHashMap<>();

    Map<String, Set<Integer>> ranksIn(long saleId) {
        return ranks.computeIfAbsent(saleId, _ -> new ConcurrentHashMap<>());
    }

    void sawRank(long saleId, String orderId, int rank) {
        ranksIn(saleId)
                .computeIfAbsent(orderId, _ -> ConcurrentHashMap.newKeySet())
                .add(rank);
    }

    void saw(String id, Buyer buyer, OrderStatus status) {
        orders.computeIfAbsent(id, _ -> new Sighting(buyer, System.currentTimeMillis(), new CopyOnWriteArrayList<>()))
                .statuses
                .add(status);
    }
}
