package io.seckill.sim.report;

import static io.seckill.sim.report.Html.text;
import static io.seckill.sim.report.Numbers.count;
import static io.seckill.sim.report.Numbers.figure;
import static io.seckill.sim.report.Numbers.millis;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.seckill.model.Json;
import io.seckill.model.simulation.Capacity;
import io.seckill.model.simulation.Comparison;
import io.seckill.model.simulation.Figure;
import io.seckill.model.simulation.Forecast;
import io.seckill.model.simulation.Load;
import io.seckill.model.simulation.Run;
import io.seckill.model.simulation.Second;
import io.seckill.model.simulation.Simulation;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The before/after page: one file that loads nothing, so that it can be mailed. */
public final class Page {
    private static final DateTimeFormatter WHEN = DateTimeFormatter.ofPattern(
                    "d MMMM yyyy, HH:mm 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    private final Simulation simulation;
    private final Path folder;
    private final List<Run> runs;
    private final Run last;

    private Page(Simulation simulation, Path folder) {
        this.simulation = simulation;
        this.folder = folder;
        runs = simulation.runs();
        last = runs.getLast();
    }

    public static void write(Simulation simulation, Path file) throws IOException {
        try (InputStream style = requireNonNull(Page.class.getResourceAsStream("page.css"))) {
            Page page = new Page(simulation, Files.createDirectories(requireNonNull(file.getParent())));
            Files.writeString(file, page.html(new String(style.readAllBytes(), UTF_8)));
        }
    }

    private String html(String style) {
        return """
                <!doctype html>
                <html lang=en>
                <meta charset=utf-8>
                <meta name=viewport content="width=device-width, initial-scale=1">
                <meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'">
                <title>%s - Seckill</title>
                <style>%s</style>
                <main>%s</main>
                </html>
                """.formatted(
                        text(title()),
                        style,
                        String.join("\n", header(), tiles(), groups(), figures(), graphs(), details(), settings()));
    }

    private String title() {
        Forecast forecast = simulation.forecast();
        if (forecast != null) {
            return "Will the sale hold with " + count(forecast.expectedShoppers()) + " shoppers?";
        } else if (last.speedUp() != null) {
            return "Before and after";
        }
        return switch (simulation.scenario()) {
            case FLASH_CROWD -> "A flash crowd";
            case SHOPPING -> "Reading and buying";
            case PURCHASE -> "The buy call";
            case BROWSE -> "Reading a sale";
            case BOTS -> "People against bots";
            case CAPACITY -> "How many shoppers a second?";
        };
    }

    private String header() {
        String verdict = Summary.booksAreRight(simulation)
                ? "<p class=\"badge good\">Nothing oversold, nothing lost</p>"
                : "<p class=\"badge bad\">The audit failed</p>";
        return "<header><div><p class=kicker>Seckill simulation &middot; " + WHEN.format(simulation.startedAt())
                + "</p><h1>" + text(title()) + "</h1><p class=lead>"
                + text(Summary.answer(simulation).orElse(Summary.of(last.load()) + ".")) + "</p></div>" + verdict
                + "</header>"
                + (simulation.passed() ? "" : "<ul class=failures>" + Html.each(simulation.failures(), "li") + "</ul>");
    }

    private String tiles() {
        Forecast forecast = simulation.forecast();
        Capacity capacity = simulation.capacity();
        Run first = runs.get(0);
        String tiles;
        if (forecast != null) {
            tiles = tile("Verdict", Json.name(forecast.verdict()), forecast.saleId())
                    + tile("Headroom", Numbers.times(forecast.headroom()), "the expected crowd held")
                    + tile("Checkout", count(forecast.peakCheckoutsPerSecond()), "shoppers in its busiest second")
                    + tile("p99", millis(first.p99Ms()) + " ms", "with " + first.label());
        } else if (capacity != null) {
            tiles = tile("Last good rate", count(capacity.shoppersPerSecond()), "shoppers a second")
                    + tile("Goal", count(capacity.goalP99Ms()) + " ms", "for the 99th percentile")
                    + tile("Rates tried", count(runs.size()), "from " + first.label() + " to " + last.label());
        } else if (last.speedUp() != null) {
            tiles = comparisonTiles();
        } else {
            tiles = qpsTile(first, "right answers a second")
                    + tile("p99", millis(first.p99Ms()) + " ms", "p50 " + millis(first.p50Ms()) + " ms")
                    + tile("Orders", count(first.orders()), count(first.ordersPerSecond()) + " a second")
                    + tile("Errors", count(first.errors()), count(first.shed()) + " turned away");
        }
        return "<section class=tiles>" + tiles + "</section>";
    }

    private String comparisonTiles() {
        Comparison comparison = new Comparison(runs);
        Run base = comparison.base(last);
        Function<Figure, String> gain = figure -> Numbers.gain(comparison.speedUp(figure, last)) + ", against "
                + Table.value(figure, base) + " in " + base.label();
        return qpsTile(last, gain.apply(Figure.QPS))
                + tile("Its ceiling, estimated from CPU", Table.value(Figure.CEILING, last), gain.apply(Figure.CEILING))
                + tile("Orders a second", count(last.ordersPerSecond()), gain.apply(Figure.ORDERS))
                + tile("p99", millis(last.p99Ms()) + " ms", "from " + millis(base.p99Ms()) + " ms in " + base.label());
    }

    private static String qpsTile(Run run, String remark) {
        String limit = run.generatorBound() ? ", limited by Gatling" : "";
        return tile("QPS of " + run.label(), count(run.qps()), remark + limit);
    }

    private static String tile(String name, String value, String remark) {
        return "<div><span>" + text(name) + "</span><b>" + text(value) + "</b><small>" + text(remark)
                + "</small></div>";
    }

    private String figures() {
        return card(
                "Figures",
                Summary.tables(runs).stream().map(Table::html).collect(Collectors.joining()) + "<ul class=notes>"
                        + Html.each(Summary.notes(simulation), "li") + "</ul>");
    }

    private String groups() {
        List<Run> withGroups = Summary.withGroups(runs);
        return withGroups.isEmpty()
                ? ""
                : card(
                        "Who got the stock",
                        Table.ofGroups(withGroups).html() + "<ul class=notes><li>" + text(Summary.CHANCE)
                                + "</li></ul>");
    }

    private String graphs() {
        String lines = Graphs.lines("Answers in each second", "a run's last second is cut short", runs, Second::answers)
                + Graphs.lines("p99 in each second", "ms", runs, Second::p99Ms);
        return "<section class=graphs>" + (runs.size() > 1 ? bars() : "") + lines + "</section>";
    }

    private String bars() {
        return bars("QPS", "measured", Figure.QPS)
                + bars("Ceiling", "QPS estimated from CPU, not measured", Figure.CEILING)
                + bars("Orders committed a second", "higher is better", Figure.ORDERS)
                + Graphs.bars(
                        "MySQL statements per 1,000 requests",
                        "lower is better",
                        runs,
                        Run::statementsPer1000,
                        run -> figure(run.statementsPer1000()));
    }

    private String bars(String title, String hint, Figure figure) {
        return Graphs.bars(title, hint, runs, figure::of, run -> Table.value(figure, run));
    }

    private String details() {
        return card("Each run", runs.stream().map(this::detail).collect(Collectors.joining()));
    }

    private String detail(Run run) {
        String resources = run.resources().stream()
                .map(resource -> Graphs.bar(resource.name(), resource.used(), "c1", count(100 * resource.used()) + "%"))
                .collect(Collectors.joining());
        String gatling = run.gatlingReport();
        String link = gatling != null && Files.exists(folder.resolve(gatling))
                ? "<p><a href=\"./" + text(gatling) + "\">Gatling's report of this run</a></p>"
                : "";
        return "<details" + (run.equals(last) ? " open" : "") + "><summary><b>" + text(run.label()) + "</b> "
                + text(count(run.requests()) + " requests, with a rush of " + Numbers.seconds(run.seconds()) + " s")
                + "</summary><div class=pair><div>" + Table.ofSteps(run).html() + link
                + "</div><div><h3>Used at the peak</h3><div class=bars>" + resources + "</div></div></div></details>";
    }

    private String settings() {
        Load load = runs.get(0).load();
        StringBuilder terms = new StringBuilder()
                .append(term("Scenario", simulation.scenario().option()))
                .append(term("Crowd", Summary.of(load)));
        if (load.payPercent() > 0 || load.signInPercent() > 0) {
            terms.append(term(
                    "Behaviour",
                    load.signInPercent() + "% sign in late, and " + load.payPercent() + "% of the winners pay"));
        }
        if (load.walkAwayPercent() > 0) {
            terms.append(term("In a fair start", load.walkAwayPercent() + "% of the people walk away"));
        }
        terms.append(term("Server", simulation.server()));
        for (Simulation.Machine machine : simulation.generators()) {
            terms.append(term(
                    "Load generator",
                    machine.processor() + ", " + machine.cores() + " cores, " + count(machine.memoryMiB() / 1024.0)
                            + " GiB, " + machine.system() + ", Java " + machine.java()
                            + (machine.sharedWithServer() ? "; the server runs on the same machine" : "")));
        }
        return card("Settings and hardware", "<dl>" + terms + term("Kept as", simulation.id()) + "</dl>");
    }

    private static String term(String name, String value) {
        return "<dt>" + text(name) + "</dt><dd>" + text(value) + "</dd>";
    }

    private static String card(String title, String body) {
        return "<section class=card><h2>" + text(title) + "</h2>" + body + "</section>";
    }
}
