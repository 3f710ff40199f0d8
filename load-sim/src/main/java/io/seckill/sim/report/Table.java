package io.seckill.sim.report;

import static io.seckill.sim.report.Numbers.count;
import static io.seckill.sim.report.Numbers.figure;
import static io.seckill.sim.report.Numbers.millis;
import static io.seckill.sim.report.Numbers.percent;

import io.seckill.model.live.Health.Service;
import io.seckill.model.simulation.Comparison;
import io.seckill.model.simulation.Figure;
import io.seckill.model.simulation.Run;
import io.seckill.model.simulation.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rows of text under headings, for the terminal and for the page alike. A heading's second line follows a bar. */
public record Table(List<String> headings, List<List<String>> rows) {
    static final String BOUND_MARK = "*";
    static final String ESTIMATE_MARK = "~";
    static final String BEYOND_MARK = "!";

    private record Column<T>(String heading, Function<T, String> cell) {}

    private static <T> Table of(List<T> items, List<Column<T>> columns) {
        return new Table(
                columns.stream().map(Column::heading).toList(),
                items.stream()
                        .map(item -> columns.stream()
                                .map(column -> column.cell.apply(item))
                                .toList())
                        .toList());
    }

    /** What was measured, and beside it the estimate. Each has its spread and its speed-up where there are any. */
    static Table ofThroughput(Comparison comparison) {
        List<Column<Run>> columns = new ArrayList<>(List.of(new Column<>("Run", Run::label)));
        for (Figure figure : Figure.values()) {
            columns.add(new Column<>(heading(figure), run -> value(figure, run)));
            if (comparison.runs().stream().anyMatch(run -> run.spread() != null)) {
                columns.add(new Column<>(
                        "Spread",
                        run -> figure.spreadIn(run)
                                .map(range -> count(range.lowest()) + "-" + count(range.highest()))
                                .orElse(Numbers.NONE)));
            }
            if (!comparison.steps().isEmpty()) {
                columns.add(new Column<>("Speed-up", run -> Numbers.gain(comparison.speedUp(figure, run))));
            }
        }
        return of(comparison.runs(), columns);
    }

    /** What each step adds to the one that it builds on. */
    static Table ofGains(Comparison comparison) {
        List<Column<Run>> columns = new ArrayList<>(List.of(
                new Column<>("Step", Run::label),
                new Column<>("Over", run -> comparison.stepBefore(run).label())));
        for (Figure figure : Figure.values()) {
            columns.add(new Column<>(
                    heading(figure), run -> Numbers.gain(Comparison.gain(figure, run, comparison.stepBefore(run)))));
        }
        return of(comparison.steps(), columns);
    }

    static Table ofCosts(List<Run> runs) {
        List<Column<Run>> columns = new ArrayList<>(List.of(
                new Column<>("Run", Run::label),
                new Column<>("p50|ms", run -> millis(run.p50Ms())),
                new Column<>("p99|ms", run -> millis(run.p99Ms())),
                new Column<>("Sold out|after s", run -> Numbers.seconds(run.sellOutSeconds())),
                new Column<>("CPU ms|/1,000", run -> figure(run.cpuMsPer1000())),
                new Column<>("Of it:|server", run -> figure(run.serverCpuMsPer1000()))));
        for (Service service : Service.values()) {
            columns.add(new Column<>(
                    name(service),
                    run -> run.services().stream()
                            .filter(use -> use.service() == service)
                            .map(use -> figure(use.ms()))
                            .findFirst()
                            .orElse("unseen")));
        }
        columns.addAll(List.of(
                new Column<>("SQL|/1,000", run -> figure(run.statementsPer1000())),
                new Column<>("429,|503", run -> count(run.shed())),
                new Column<>("Errors", run -> count(run.errors())),
                new Column<>("Oversold", run -> count(run.oversold())),
                new Column<>("Lost", run -> count(run.lost()))));
        return of(runs, columns);
    }

    private static String heading(Figure figure) {
        return switch (figure) {
            case QPS -> "Measured|QPS";
            case CEILING -> "Estimated|ceiling";
            case ORDERS -> "Orders|a second";
        };
    }

    static String value(Figure figure, Run run) {
        return switch (figure) {
            case QPS -> (run.generatorBound() ? BOUND_MARK : "") + count(run.qps());
            case CEILING -> figure.of(run) > 0 ? ESTIMATE_MARK + count(figure.of(run)) : Numbers.NONE;
            case ORDERS -> count(run.ordersPerSecond());
        };
    }

    static String name(Service service) {
        return switch (service) {
            case MYSQL -> "MySQL";
            case REDIS -> "Redis";
            case RABBITMQ -> "RabbitMQ";
        };
    }

    static Table ofSteps(Run run) {
        return of(
                run.steps(),
                List.of(
                        new Column<>("Request", Run.Step::name),
                        new Column<>("Answers", step -> count(step.answers())),
                        new Column<>("p50 ms", step -> millis(step.p50Ms())),
                        new Column<>("p99 ms", step -> millis(step.p99Ms())),
                        new Column<>("429, 503", step -> count(step.shed())),
                        new Column<>("Errors", step -> count(step.errors()))));
    }

    /** Who got the stock: a row for each kind of shopper, and columns for each run that has groups. */
    static Table ofGroups(List<Run> runs) {
        Run first = runs.get(0);
        List<Column<Run.Group>> columns = new ArrayList<>(List.of(
                new Column<>("Who", Run.Group::name),
                new Column<>(
                        "Share of|the crowd",
                        group -> percent(group.shoppers(), first.load().shoppers()))));
        for (Run run : runs) {
            long sold = run.groups().stream().mapToLong(Run.Group::units).sum();
            columns.add(new Column<>("Units in|" + run.label(), group -> {
                long units = run.groups().get(first.groups().indexOf(group)).units();
                return count(units) + " (" + percent(units, sold) + ")";
            }));
            if (run.groups().stream().anyMatch(group -> group.byChance() != null)) {
                columns.add(new Column<>(
                        "Chance|allows",
                        group -> byChance(run.groups().get(first.groups().indexOf(group)))));
            }
        }
        return of(first.groups(), columns);
    }

    private static String byChance(Run.Group group) {
        Run.Range range = group.byChance();
        return range == null
                ? Numbers.NONE
                : (group.beyondChance() ? BEYOND_MARK : "") + count(range.lowest()) + "-" + count(range.highest());
    }

    public static Table ofHistory(List<Simulation> simulations) {
        return of(
                simulations,
                List.of(
                        new Column<>("Id", Simulation::id),
                        new Column<>("Scenario", kept -> kept.scenario().option()),
                        new Column<>("Runs", kept -> count(kept.runs().size())),
                        new Column<>(
                                "Best QPS",
                                kept -> count(kept.runs().stream()
                                        .mapToDouble(Run::qps)
                                        .max()
                                        .orElse(0))),
                        new Column<>("Passed", kept -> kept.passed() ? "yes" : "no"),
                        new Column<>("Server", Simulation::server)));
    }

    /** The first column stands to the left, and the others to the right. */
    public String text() {
        List<List<String>> lines = new ArrayList<>();
        if (headings.stream().anyMatch(heading -> heading.contains("|"))) {
            lines.add(headings.stream()
                    .map(heading -> heading.substring(0, Math.max(0, heading.indexOf('|'))))
                    .toList());
        }
        lines.add(headings.stream()
                .map(heading -> heading.substring(heading.indexOf('|') + 1))
                .toList());
        lines.addAll(rows);
        StringBuilder text = new StringBuilder();
        for (List<String> line : lines) {
            StringBuilder row = new StringBuilder();
            for (int column = 0; column < line.size(); column++) {
                String padding =
                        " ".repeat(width(lines, column) - line.get(column).length());
                row.append(column == 0 ? line.get(column) + padding : "  " + padding + line.get(column));
            }
            text.append(row.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }

    private static int width(List<List<String>> lines, int column) {
        return lines.stream().mapToInt(line -> line.get(column).length()).max().orElse(0);
    }

    String html() {
        String head = headings.stream()
                .map(heading -> "<th scope=col>" + Html.text(heading).replace("|", "<br>") + "</th>")
                .collect(Collectors.joining());
        Stream<String> body = rows.stream()
                .map(row -> "<tr><th scope=row>" + Html.text(row.get(0)) + "</th>"
                        + Html.each(row.subList(1, row.size()), "td") + "</tr>");
        return "<div class=scroll><table><thead><tr>" + head + "</tr></thead><tbody>"
                + body.collect(Collectors.joining()) + "</tbody></table></div>";
    }
}
