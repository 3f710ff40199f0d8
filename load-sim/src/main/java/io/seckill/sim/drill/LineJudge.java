package io.seckill.sim.drill;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.draw.Draw;
import io.seckill.model.draw.DrawCheck;
import io.seckill.model.draw.DrawEntry;
import io.seckill.model.draw.Ranking;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Holds what a fair start's shoppers were told, before and after a fault, against the list that is published in the end. */
final class LineJudge {
    private final Set<String> stored = ConcurrentHashMap.newKeySet();
    private final Set<String> keys = ConcurrentHashMap.newKeySet();
    private final Map<String, Boolean> claims = new ConcurrentHashMap<>();
    private final Queue<String> mishaps = new ConcurrentLinkedQueue<>();

    /** An entry that MySQL had before the start, and that its shopper did not withdraw. */
    void stored(String orderId) {
        stored.add(orderId);
    }

    void sawKey(String key) {
        keys.add(key);
    }

    /** By a shopper who claimed as soon after their turn as the shop let them. */
    void claimed(String orderId, boolean granted) {
        claims.put(orderId, granted);
    }

    void note(String mishap) {
        mishaps.add(mishap);
    }

    /** {@code ranksTold} has every rank that each of the sale's orders was seen with. Gives what is wrong. */
    List<String> judge(Draw draw, List<DrawEntry> list, Map<String, Set<Integer>> ranksTold) {
        List<String> notes = new ArrayList<>(mishaps);
        notes.addAll(DrawCheck.compare(draw, list).faults());
        String key = Ranking.key(requireNonNullElse(draw.seed(), ""), requireNonNullElse(draw.listHash(), ""), null);
        if (!keys.equals(Set.of(key))) {
            notes.add("The line showed the keys " + keys + ", and the published list gives " + key);
        }
        Map<String, Set<Integer>> ranks = new HashMap<>();
        list.forEach(entry -> ranks.put(entry.entryId(), Set.of(requireNonNullElse(entry.rank(), 0))));
        count(
                notes,
                stored.stream().filter(id -> !ranks.containsKey(id)).count(),
                "entries that were stored in the lobby are not in the sealed list");
        count(
                notes,
                ranksTold.entrySet().stream()
                        .filter(told -> !told.getValue().equals(ranks.get(told.getKey())))
                        .count(),
                "shoppers were told another rank than the published one");
        count(
                notes,
                claims.values().stream().filter(granted -> !granted).count(),
                "shoppers lost their turn, though they claimed as soon as they could");
        if (claims.isEmpty()) {
            notes.add("No shopper who watched the line got a turn");
        }
        return notes;
    }

    private static void count(List<String> notes, long count, String what) {
        if (count > 0) {
            notes.add(count + " " + what);
        }
    }
}
