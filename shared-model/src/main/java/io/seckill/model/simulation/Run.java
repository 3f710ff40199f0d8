package io.seckill.model.simulation;

import io.seckill.model.live.Health.Service;
import io.seckill.model.sale.Pipeline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one crowd did to one rehearsal. docs/simulation.md says how each figure is taken.
 *
 * @param label tells it from the other runs of its simulation: a pipeline, an allocation, a rate or a crowd's size
 * @param shed answers of 429 or 503, which are neither errors nor throughput
 * @param sellOutSeconds null if stock was left
 * @param serverCpuMsPer1000 of the nodes alone
 * @param cpu null in a result that does not say
 * @param spread null unless the run was repeated
 * @param comparedWith the label of the run that the speed-ups are over; null if there are none, or it is the first
 * @param speedUp QPS over that of the first run of a comparison; null outside one
 * @param orderSpeedUp the same for orders a second
 * @param generatorBound Gatling ran out of CPU, so the server can do more than {@code qps}
 * @param problems what the audit found; empty when {@code balanced}
 * @param groups who got the stock, in {@code bots}
 * @param gatlingReport Gatling's own page, relative to the simulation's folder
 */
public record Run(
        String label,
        Pipeline pipeline,
        Load load,
        long requests,
        double seconds,
        double qps,
        double p50Ms,
        double p99Ms,
        double maxMs,
        long orders,
        double ordersPerSecond,
        @Nullable Double sellOutSeconds,
        double serverCpuMsPer1000,
        @Nullable Cpu cpu,
        @Nullable Spread spread,
        double statementsPer1000,
        long shed,
        long errors,
        long oversold,
        long lost,
        boolean balanced,
        List<String> problems,
        @Nullable String comparedWith,
        @Nullable Double speedUp,
        @Nullable Double orderSpeedUp,
        boolean generatorBound,
        long peakCheckoutsPerSecond,
        List<Resource> resources,
        List<Step> steps,
        List<Group> groups,
        List<Second> timeline,
        @Nullable String gatlingReport) {

    /** How much of something the run used: 1 is all of it. */
    public record Resource(String name, double used) {}

    /** One kind of request, such as {@code buy}. */
    public record Step(String name, long answers, long shed, long errors, double p50Ms, double p99Ms) {}

    /**
     * One kind of shopper, and the units that they hold at the end.
     *
     * @param byChance the units that {@link #CHANCE_PERCENT} of 100 blind draws give them; null in a result that does not say
     */
    public record Group(
            String name, int shoppers, long units, @Nullable Range byChance) {
        public static final int CHANCE_PERCENT = 99;

        public boolean beyondChance() {
            return byChance != null && (units < byChance.lowest || units > byChance.highest);
        }
    }

    /**
     * What the run cost.
     *
     * @param servicesMsPer1000 of the services whose CPU time the server could see
     * @param ceilingQps an estimate: the right answers a second at which the CPU that was used would fill {@code cores}
     */
    public record Cpu(List<ServiceUse> servicesMsPer1000, int cores, double ceilingQps) {}

    public record ServiceUse(Service service, double ms) {}

    /** How the figures varied over this many runs. The run's own are their medians. */
    public record Spread(int runs, Range qps, Range ceilingQps, Range ordersPerSecond) {}

    public record Range(double lowest, double highest) {}

    /** Of the nodes and of every service that could be seen. */
    public double cpuMsPer1000() {
        return serverCpuMsPer1000
                + services().stream().mapToDouble(ServiceUse::ms).sum();
    }

    public List<ServiceUse> services() {
        return cpu == null ? List.of() : cpu.servicesMsPer1000;
    }

    public boolean booksAreRight() {
        return balanced && oversold == 0 && lost == 0;
    }

    /** This run under another label, with its speed-ups over {@code base}. */
    public Run beside(Run base, String newLabel) {
        return new Run(
                newLabel,
                pipeline,
                load,
                requests,
                seconds,
                qps,
                p50Ms,
                p99Ms,
                maxMs,
                orders,
                ordersPerSecond,
                sellOutSeconds,
                serverCpuMsPer1000,
                cpu,
                spread,
                statementsPer1000,
                shed,
                errors,
                oversold,
                lost,
                balanced,
                problems,
                base.equals(this) ? newLabel : base.label,
                ratio(qps, base.qps),
                ratio(ordersPerSecond, base.ordersPerSecond),
                generatorBound,
                peakCheckoutsPerSecond,
                resources,
                steps,
                groups,
                timeline,
                gatlingReport);
    }

    private static @Nullable Double ratio(double figure, double base) {
        return base > 0 ? Math.round(100 * figure / base) / 100.0 : null;
    }
}
