package io.seckill.console.simulation;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Messages;
import io.seckill.model.Json;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.simulation.Arrival;
import io.seckill.model.simulation.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks what to simulate, and turns the answer into the simulator's options. What is left empty is the simulator's to choose. */
final class SimulationForm {
    enum Scope {
        BEFORE_AND_AFTER,
        ALL_PIPELINES,
        ONE_PIPELINE
    }

    private final Form form;
    private final Field<Scenario> scenario;
    private final Field<Optional<Allocation>> allocation;
    private final Field<Integer> walkAway;
    private final Field<Scope> scope;
    private final Field<Pipeline> pipeline;
    private final Field<Integer> repeats;
    private final Field<Integer> shoppers;
    private final Field<Integer> stock;
    private final Field<Optional<Arrival>> arrival;
    private final Field<Integer> seconds;
    private final Field<Boolean> warmUp;
    private final Field<Boolean> force;

    SimulationForm(Workspace workspace, Consumer<List<String>> start) {
        form = workspace
                .form(tr("New simulation"))
                .describe(tr("Gatling sends a crowd from this machine to a hidden rehearsal. No real stock moves."));
        scenario = form.choice("scenario", tr("Scenario"), Scenario.SHOPPING);
        allocation = choiceOrUsual("allocation", tr("Allocation"), Allocation.values())
                .shownWhen(this::hasWholeJourney);
        walkAway = form.whole("walk-away", tr("Percent of people who walk away"), 0, 0, 100)
                .shownWhen(() -> chosenAllocation() == Allocation.FAIR_START);
        scope = form.choice("scope", tr("Pipelines"), Scope.BEFORE_AND_AFTER).shownWhen(this::isComparable);
        pipeline = form.choice("pipeline", tr("Pipeline"), Pipeline.BATCHED)
                .shownWhen(() -> scope.valueOrNull() == Scope.ONE_PIPELINE);
        repeats = form.whole("repeats", tr("Runs of each"), 5, 1, 15)
                .shownWhen(() -> isComparable() && scope.valueOrNull() != Scope.ONE_PIPELINE);
        shoppers = form.whole("shoppers", tr("Shoppers"), null, 1, NewRehearsal.MAX_SHOPPERS)
                .optional(tr("The scenario's usual"))
                .narrow()
                .shownWhen(this::hasFixedCrowd);
        stock = form.whole("stock", tr("Units"), null, 1, NewSale.MAX_STOCK)
                .optional(tr("The scenario's usual"))
                .narrow();
        arrival = choiceOrUsual("arrival", tr("Arrival"), Arrival.values())
                .narrow()
                .shownWhen(this::hasFixedCrowd);
        seconds = form.whole("duration", tr("Spread over seconds"), null, 1, 3600)
                .optional(tr("The scenario's usual"))
                .narrow()
                .shownWhen(() -> chosenArrival() != Arrival.AT_ONCE);
        warmUp = form.toggle("warm-up", tr("Warm up first"), true);
        force = form.toggle("force", tr("Run even if a real sale is open or about to open"), false);
        form.onChange(() -> scenario.hint(explain(scenario.valueOr(Scenario.SHOPPING))));
        form.atOnce(tr("Launch"), () -> start.accept(options()));
    }

    private <E extends Enum<E>> Field<Optional<E>> choiceOrUsual(String id, String label, E[] constants) {
        List<Optional<E>> options = Stream.concat(
                        Stream.of(Optional.<E>empty()), Stream.of(constants).map(Optional::of))
                .toList();
        return form.choice(
                id,
                label,
                options,
                options.getFirst(),
                option -> option.map(Messages::label).orElse(tr("The scenario's usual")));
    }

    private boolean hasWholeJourney() {
        return scenario.valueOrNull() == Scenario.FLASH_CROWD || scenario.valueOrNull() == Scenario.BOTS;
    }

    /** Only a first-come sale runs on every pipeline. */
    private boolean isComparable() {
        return scenario.valueOrNull() != Scenario.BOTS
                && scenario.valueOrNull() != Scenario.CAPACITY
                && (chosenAllocation() == null || chosenAllocation() == Allocation.FIRST_COME);
    }

    private @Nullable Allocation chosenAllocation() {
        return allocation.valueOr(Optional.empty()).orElse(null);
    }

    /** The search for the capacity sets its own arrivals. */
    private boolean hasFixedCrowd() {
        return scenario.valueOrNull() != Scenario.CAPACITY;
    }

    private @Nullable Arrival chosenArrival() {
        return arrival.valueOr(Optional.empty()).orElse(null);
    }

    private List<String> options() {
        List<String> options =
                new ArrayList<>(List.of("--scenario", scenario.value().option()));
        if (isComparable()) {
            options.addAll(
                    switch (scope.value()) {
                        case BEFORE_AND_AFTER -> List.of("--compare", "--quick");
                        case ALL_PIPELINES -> List.of("--compare");
                        case ONE_PIPELINE -> List.of("--pipeline", Json.name(pipeline.value()));
                    });
        }
        add(
                options,
                "--allocation",
                allocation.valueOr(Optional.empty()).map(Json::name).orElse(null));
        add(options, "--walk-away", walkAway.valueOrNull());
        add(options, "--repeats", repeats.valueOrNull());
        add(options, "--shoppers", shoppers.valueOrNull());
        add(options, "--stock", stock.valueOrNull());
        add(
                options,
                "--arrival",
                arrival.valueOr(Optional.empty()).map(Arrival::option).orElse(null));
        add(options, "--duration", seconds.valueOrNull());
        if (!warmUp.value()) {
            options.add("--no-warm-up");
        }
        if (force.value()) {
            options.add("--force");
        }
        return options;
    }

    private static void add(List<String> options, String name, @Nullable Object value) {
        if (value != null) {
            options.addAll(List.of(name, value.toString()));
        }
    }

    private static String explain(Scenario scenario) {
        return switch (scenario) {
            case FLASH_CROWD -> tr("The whole journey: page, captcha, purchase, result and payment.");
            case SHOPPING -> tr("Shoppers read the sale, buy and ask for their result.");
            case PURCHASE -> tr("The buy call alone, as fast as the server answers.");
            case BROWSE -> tr("Shoppers who only read the sale.");
            case BOTS -> tr("A crowd mixed with bots, to see who gets the stock.");
            case CAPACITY -> tr("Raises the arrival rate until the answers become too slow.");
        };
    }

    Form form() {
        return form;
    }
}
