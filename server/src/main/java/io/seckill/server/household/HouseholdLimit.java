package io.seckill.server.household;

import java.util.Collection;
import java.util.Collections;
import java.util.Set;

/** May this order be paid for, and sent there? */
public final class HouseholdLimit {

    /** Another live order that counts towards the same limit, with the marks that it bears. */
    public record Counted(int quantity, Set<Long> marks) {}

    private HouseholdLimit() {}

    /**
     * Only orders that share a mark with this one count, so a chain of acquaintances makes no household. A household's
     * first order is always allowed: the limit may have been lowered since it was placed.
     */
    public static boolean allows(int limit, int quantity, Marks marks, Collection<Counted> others) {
        int taken = others.stream()
                .filter(other -> !Collections.disjoint(other.marks, marks.sought()))
                .mapToInt(Counted::quantity)
                .sum();
        return taken == 0 || taken + quantity <= limit;
    }
}
