package io.seckill.sim.run;

import io.seckill.model.simulation.Figure;
import io.seckill.model.simulation.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The runs of one trial, and the one that stands for them all. */
final class Repeats {
    private record Sample(Run run, Supplier<@Nullable String> report) {}

    private final int wanted;
    private final List<Sample> samples = new ArrayList<>();

    Repeats(int wanted) {
        this.wanted = wanted;
    }

    int wanted() {
        return wanted;
    }

    int done() {
        return samples.size();
    }

    /** {@code report} draws Gatling's, which is slow, and so is called only for the typical run. */
    void add(Run run, Supplier<@Nullable String> report) {
        samples.add(new Sample(run, report));
    }

    /** The run of median QPS, with the medians of orders and of CPU, and the worst that any run did wrong. */
    Run typical() {
        Sample middle = median(Figure.QPS);
        Run run = middle.run;
        Run cpu = median(Figure.CEILING).run;
        return new Run(
                run.label(),
                run.pipeline(),
                run.load(),
                run.requests(),
                run.seconds(),
                run.qps(),
                run.p50Ms(),
                run.p99Ms(),
                run.maxMs(),
                run.orders(),
                median(Figure.ORDERS).run.ordersPerSecond(),
                run.sellOutSeconds(),
                cpu.serverCpuMsPer1000(),
                cpu.cpu(),
                done() == 1
                        ? null
                        : new Run.Spread(done(), range(Figure.QPS), range(Figure.CEILING), range(Figure.ORDERS)),
                run.statementsPer1000(),
                worst(Run::shed),
                worst(Run::errors),
                worst(Run::oversold),
                worst(Run::lost),
                runs().stream().allMatch(Run::balanced),
                runs().stream()
                        .flatMap(each -> each.problems().stream())
                        .distinct()
                        .toList(),
                null,
                null,
                null,
                run.generatorBound(),
                run.peakCheckoutsPerSecond(),
                run.resources(),
                run.steps(),
                run.groups(),
                run.timeline(),
                middle.report.get());
    }

    private List<Run> runs() {
        return samples.stream().map(Sample::run).toList();
    }

    /** The lower of two in the middle. */
    private Sample median(Figure figure) {
        return samples.stream()
                .sorted(Comparator.comparingDouble(sample -> figure.of(sample.run)))
                .toList()
                .get((done() - 1) / 2);
    }

    private Run.Range range(Figure figure) {
        DoubleSummaryStatistics all = runs().stream().mapToDouble(figure::of).summaryStatistics();
        return new Run.Range(all.getMin(), all.getMax());
    }

    private long worst(ToLongFunction<Run> count) {
        return runs().stream().mapToLong(count).max().orElseThrow();
    }
}
