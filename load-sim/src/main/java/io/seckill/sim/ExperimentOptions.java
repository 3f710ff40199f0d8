package io.seckill.sim;

import static io.seckill.sim.Checks.onlyIf;
import static io.seckill.sim.Checks.range;
import static io.seckill.sim.Checks.require;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Json;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.sale.Sale;
import io.seckill.model.simulation.Load;
import io.seckill.model.simulation.Scenario;
import io.seckill.sim.admin.Target;
import io.seckill.sim.crowd.Loads;
import io.seckill.sim.run.CapacitySearch;
import io.seckill.sim.run.Experiment;
import io.seckill.sim.run.Forecaster;
import io.seckill.sim.run.Series;
import io.seckill.sim.run.Trial;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which question is asked. */
final class ExperimentOptions {
    private static final int PAYMENT_WINDOW_SECONDS = 600;
    private static final int REPEATS = 5;
    private static final int MAX_REPEATS = 15;
    private static final int START_RATE = 200;
    private static final int MAX_RATE = 50_000;

    @Option(
            names = "--scenario",
            paramLabel = "NAME",
            description =
                    "flash-crowd (the default), shopping (the default of --compare), purchase, browse, bots or capacity.")
    @Nullable
    Scenario scenario;

    @Mixin
    CrowdOptions crowd = new CrowdOptions();

    @Option(
            names = "--pipeline",
            paramLabel = "NAME",
            description = "database, optimistic, cached, queued or batched (the default, which real sales use).")
    @Nullable
    Pipeline pipeline;

    @Option(
            names = "--allocation",
            paramLabel = "NAME",
            description = "first-come, fair-start or draw; bots runs all three by default.")
    @Nullable
    Allocation allocation;

    @Option(names = "--compare", description = "Run all five pipelines under the same load.")
    boolean compare;

    @Option(names = "--quick", description = "Compare only database and batched.")
    boolean quick;

    @Option(names = "--pipelines", paramLabel = "NAME", split = ",", description = "Compare these, with the first.")
    @Nullable
    List<Pipeline> pipelines;

    @Option(names = "--repeats", paramLabel = "N", description = "Runs of each pipeline in a comparison (default: 5).")
    @Nullable
    Integer repeats;

    @Option(names = "--sale", paramLabel = "ID", description = "Find out whether this scheduled sale will hold.")
    @Nullable
    String saleId;

    @Option(names = "--expect", paramLabel = "N", description = "The shoppers whom you expect at that sale.")
    @Nullable
    Integer expected;

    @Option(names = "--start-rate", paramLabel = "N", description = "Shoppers a second that capacity starts at.")
    @Nullable
    Integer startRate;

    @Option(names = "--max-rate", paramLabel = "N", description = "Shoppers a second that capacity stops at.")
    @Nullable
    Integer maxRate;

    @Option(names = "--demo", description = "A minute-long flash crowd to watch, with no warm-up.")
    boolean demo;

    Scenario scenario() {
        return requireNonNullElse(scenario, compares() ? Scenario.SHOPPING : Scenario.FLASH_CROWD);
    }

    private boolean compares() {
        return compare || quick || pipelines != null;
    }

    void check() {
        crowd.check(scenario());
        checkForecast();
        checkCapacity();
        require(!demo || scenario() == Scenario.FLASH_CROWD, "--demo is a flash-crowd.");
        onlyIf(compares(), "--repeats", repeats, "to a comparison");
        range("--repeats", repeats, 1, MAX_REPEATS);
        onlyIf(!compares(), "--pipeline", pipeline, "to a single run; a comparison takes --pipelines");
        require(
                !compares() || (scenario() != Scenario.BOTS && scenario() != Scenario.CAPACITY),
                "A comparison runs shopping, flash-crowd, purchase or browse.");
        require(
                pipelines == null
                        || (pipelines.size() > 1 && Set.copyOf(pipelines).size() == pipelines.size()),
                "--pipelines must name two or more different pipelines.");
        require(
                allocation != Allocation.DRAW || chosenPipelines().stream().allMatch(Pipeline::usesGate),
                "A draw runs only on the pipelines queued and batched.");
        checkFairStart();
    }

    private void checkFairStart() {
        if (allocation == Allocation.FAIR_START) {
            require(
                    !compares() && (scenario() == Scenario.FLASH_CROWD || scenario() == Scenario.BOTS),
                    "A fair start runs flash-crowd or bots, and no comparison.");
            require(
                    chosenPipelines().getFirst().usesGate(),
                    "A fair start runs only on the pipelines queued and batched.");
        }
        onlyIf(
                saleId == null && allocations().contains(Allocation.FAIR_START),
                "--walk-away",
                crowd.walkAwayPercent,
                "to a fair start, and not with --sale");
    }

    private List<Allocation> allocations() {
        if (allocation != null) {
            return List.of(allocation);
        }
        return scenario() == Scenario.BOTS && chosenPipelines().getFirst().usesGate()
                ? List.of(Allocation.FIRST_COME, Allocation.FAIR_START, Allocation.DRAW)
                : List.of(Allocation.FIRST_COME);
    }

    private void checkForecast() {
        require((saleId == null) == (expected == null), "--sale and --expect go together.");
        range("--expect", expected, 1, Loads.MAX_SHOPPERS);
        boolean free = saleId == null;
        require(
                free || (!compares() && !demo && scenario() == Scenario.FLASH_CROWD),
                "--sale runs a flash-crowd, and no comparison.");
        onlyIf(free, "--shoppers", crowd.shoppers, "without --sale, which takes --expect");
        onlyIf(free, "--pipeline", pipeline, "without --sale, since real sales are batched");
    }

    private void checkCapacity() {
        onlyIf(scenario() == Scenario.CAPACITY, "--start-rate", startRate, "to capacity");
        onlyIf(scenario() == Scenario.CAPACITY, "--max-rate", maxRate, "to capacity");
        if (scenario() == Scenario.CAPACITY) {
            range("--max-rate", maxRate, 1, rateLimit());
            range("--start-rate", startRate, 1, requireNonNullElse(maxRate, rateLimit()));
        }
    }

    private int rateLimit() {
        return Math.min(
                MAX_RATE,
                Loads.MAX_SHOPPERS / crowd.over(Loads.usual(Scenario.CAPACITY)).seconds());
    }

    Experiment experiment(Target target) {
        if (saleId != null) {
            return forecast(target, saleId);
        }
        Load load = crowd.over(usualLoad());
        if (scenario() == Scenario.BOTS) {
            Pipeline only = chosenPipelines().getFirst();
            return new Series(
                    allocations().stream()
                            .map(how -> new Trial(
                                    Json.name(how).replace('_', ' '), only, how, PAYMENT_WINDOW_SECONDS, load))
                            .toList(),
                    1);
        }
        Allocation how = allocations().getFirst();
        List<Trial> trials = chosenPipelines().stream()
                .map(each -> new Trial(Json.name(each), each, how, PAYMENT_WINDOW_SECONDS, load))
                .toList();
        if (scenario() == Scenario.CAPACITY) {
            int most = requireNonNullElse(maxRate, rateLimit());
            return new CapacitySearch(trials.get(0), requireNonNullElse(startRate, Math.min(START_RATE, most)), most);
        }
        return new Series(trials, compares() ? requireNonNullElse(repeats, REPEATS) : 1);
    }

    private Experiment forecast(Target target, String id) {
        Sale sale = target.call(admin -> admin.sales().get(id));
        Load load = crowd.over(Loads.expected(requireNonNull(expected), Math.max(1, sale.stock()), sale.captcha()));
        Allocation how = requireNonNullElse(allocation, sale.allocation());
        return new Forecaster(sale.id(), new Trial("", Pipeline.BATCHED, how, sale.paymentWindowSeconds(), load));
    }

    private Load usualLoad() {
        if (demo) {
            return Loads.DEMO;
        } else if (compares() && (scenario() == Scenario.PURCHASE || scenario() == Scenario.BROWSE)) {
            return Loads.compared(scenario());
        }
        return Loads.usual(scenario());
    }

    private List<Pipeline> chosenPipelines() {
        if (!compares()) {
            return List.of(requireNonNullElse(pipeline, Pipeline.BATCHED));
        }
        return requireNonNullElse(
                pipelines, quick ? List.of(Pipeline.DATABASE, Pipeline.BATCHED) : List.of(Pipeline.values()));
    }
}
