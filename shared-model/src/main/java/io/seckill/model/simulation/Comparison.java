package io.seckill.model.simulation;

import io.seckill.model.live.Health.Service;
import io.seckill.model.sale.Pipeline;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What may be said of a simulation's runs beside each other, so that the report and the console say the same. */
public record Comparison(List<Run> runs) {

    /** {@code noDifference}: the two spreads overlap, so chance can account for {@code times}. */
    public record Gain(double times, boolean noDifference) {}

    /** The run that this one's speed-ups are over. */
    public Run base(Run run) {
        return runs.stream()
                .filter(other -> other.label().equals(run.comparedWith()))
                .findFirst()
                .orElse(runs.getFirst());
    }

    /** The run that this one improves on. No pipeline builds on the optimistic one. */
    public Run stepBefore(Run run) {
        return runs.subList(0, runs.indexOf(run)).stream()
                .filter(other -> Objects.equals(other.comparedWith(), run.comparedWith()))
                .filter(other -> other.pipeline() != Pipeline.OPTIMISTIC)
                .reduce(base(run), (_, later) -> later);
    }

    /** The runs that are compared with another. */
    public List<Run> steps() {
        return runs.stream()
                .filter(run -> run.speedUp() != null && !base(run).equals(run))
                .toList();
    }

    /** Empty outside a comparison, for its base, and where a run lacks the figure. */
    public Optional<Gain> speedUp(Figure figure, Run run) {
        return steps().contains(run) ? gain(figure, run, base(run)) : Optional.empty();
    }

    public static Optional<Gain> gain(Figure figure, Run run, Run over) {
        if (figure.of(run) <= 0 || figure.of(over) <= 0) {
            return Optional.empty();
        }
        Run.Range one = range(figure, run);
        Run.Range other = range(figure, over);
        return Optional.of(new Gain(
                figure.of(run) / figure.of(over), one.lowest() <= other.highest() && other.lowest() <= one.highest()));
    }

    private static Run.Range range(Figure figure, Run run) {
        return figure.spreadIn(run).orElse(new Run.Range(figure.of(run), figure.of(run)));
    }

    /** The services whose CPU time is missing from any run. */
    public List<Service> unseen() {
        return Stream.of(Service.values())
                .filter(service -> runs.stream()
                        .anyMatch(run -> run.services().stream().noneMatch(use -> use.service() == service)))
                .toList();
    }

    /** How often the least repeated run was made. */
    public int repeats() {
        return runs.stream()
                .map(Run::spread)
                .mapToInt(spread -> spread == null ? 1 : spread.runs())
                .min()
                .orElse(1);
    }
}
