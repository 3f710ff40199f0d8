package io.seckill.sim.run;

import io.seckill.model.sale.Allocation;
import io.seckill.model.simulation.Load;
import io.seckill.model.simulation.Run;
import io.seckill.sim.crowd.Kind;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Who got the stock in {@code bots}, beside what a blind draw among those who wanted a unit would have given them. */
final class Shares {
    private final Load load;
    private final boolean hasLine;
    private final Map<Kind, Integer> units = new EnumMap<>(Kind.class);

    Shares(Load load, Allocation allocation) {
        this.load = load;
        hasLine = allocation == Allocation.FAIR_START;
    }

    void add(int shopperNumber, int quantity) {
        units.merge(Kind.of(shopperNumber), quantity, Integer::sum);
    }

    List<Run.Group> groups() {
        int contenders = (int) everyone().filter(this::contends).count();
        int sold = units.values().stream().mapToInt(Integer::intValue).sum();
        return Arrays.stream(Kind.values())
                .map(kind -> new Run.Group(
                        kind.plural(),
                        (int) all(kind).count(),
                        units.getOrDefault(kind, 0),
                        Chance.ofUnits(
                                contenders,
                                (int) all(kind).filter(this::contends).count(),
                                Math.min(sold, contenders))))
                .toList();
    }

    private boolean contends(int shopperNumber) {
        return Kind.of(shopperNumber) != Kind.GUESSER && !(hasLine && Kind.walksAway(shopperNumber, load));
    }

    private IntStream all(Kind kind) {
        return everyone().filter(number -> Kind.of(number) == kind);
    }

    private IntStream everyone() {
        return IntStream.rangeClosed(1, load.shoppers());
    }
}
