package io.seckill.model.simulation;

import io.seckill.model.sale.Pipeline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one crowd did to one rehearsal. docs/simulation.md says how each figure is taken.
 *
 * @param label tells it from the other runs of its simulation: a pipeline, an allocation, a rate or a crowd's size
 * @param shed answers of 429 or 503, which are neither errors nor throughput
 * @param sellOutSeconds null if stock was left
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
        double statementsPer1000,
        long shed,
        long errors,
        long oversold,
        long lost,
        boolean balanced,
        List<String> problems,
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

    /** One kind of shopper, and the units that they hold at the end. */
    public record Group(String name, int shoppers, long units) {}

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
                statementsPer1000,
                shed,
                errors,
                oversold,
                lost,
                balanced,
                problems,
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
