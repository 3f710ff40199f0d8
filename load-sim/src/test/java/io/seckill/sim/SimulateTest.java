package io.seckill.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.sale.Rehearsal;
import io.seckill.model.sale.SaleState;
import io.seckill.model.simulation.Forecast;
import io.seckill.model.simulation.History;
import io.seckill.model.simulation.Progress;
import io.seckill.model.simulation.Run;
import io.seckill.model.simulation.Simulation;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonObject;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Short runs of real Gatling against a real node. */
@Timeout(240)
class SimulateTest {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private final TestNode node = TestNode.shared();
    private final Map<String, String> environment =
            Map.of("SECKILL_ADMIN_TOKEN", node.admin().token());

    @TempDir
    Path home;

    @AfterEach
    void leavesNoRehearsalBehind() {
        assertThat(node.admin()
                        .get("/api/admin/rehearsals")
                        .page(Rehearsal.class)
                        .items())
                .isEmpty();
    }

    @Test
    void aComparisonIsPrintedWrittenKeptAndCanBeComparedAgain() throws IOException {
        Path json = home.resolve("out.json");
        List<String> arguments =
                arguments("--compare --quick --shoppers 100 --stock 20 --rounds 2 --repeats 2 --min-qps 2000000000");
        arguments.addAll(List.of("--json", json.toString()));

        Command command = Command.run(environment, arguments, event -> {});

        assertThat(command.out())
                .as(command.err())
                .contains("Speed-up", "Medians of 2 runs", "Plain HTTP", "The books balance", "below --min-qps");
        assertThat(command.status()).isEqualTo(Main.FAILED);
        for (JsonNode run : Json.MAPPER.readTree(json.toFile()).required("runs")) {
            assertThat(run.required("pipeline").asText()).isIn("database", "batched");
            assertThat(run.required("qps").asDouble()).isPositive();
            assertThat(run.required("ordersPerSecond").asDouble()).isPositive();
            assertThat(run.required("p99Ms").isNumber()).isTrue();
            assertThat(run.required("oversold").asLong() + run.required("lost").asLong())
                    .isZero();
        }
        History history = new History(home);
        Simulation kept = history.list().get(0);
        assertThat(kept.runs())
                .extracting(Run::label, Run::orders, run -> run.requests() - run.shed(), Run::errors)
                .containsExactly(tuple("database", 20L, 320L, 0L), tuple("batched", 20L, 320L, 0L));
        for (Run run : kept.runs()) {
            assertThat(run.spread().runs()).isEqualTo(2);
            assertThat(run.services()).hasSize(3);
            assertThat(run.cpu().ceilingQps())
                    .isCloseTo(run.cpu().cores() * 1e6 / run.cpuMsPer1000(), withinPercentage(1));
        }
        assertThat(kept.runs().get(0).cpuMsPer1000())
                .isGreaterThan(kept.runs().get(0).serverCpuMsPer1000());
        assertThat(kept.runs().get(0).statementsPer1000()).isGreaterThan(1000);
        assertThat(history.folder(kept.id()).resolve(kept.runs().get(1).gatlingReport()))
                .isNotEmptyFile();
        assertThat(Files.readString(history.page(kept.id())))
                .contains("<svg", "batched")
                .doesNotContain("<script");

        Command diff = Command.run(
                Map.of(),
                List.of("diff", kept.id(), json.toString(), "--home", home.toString(), "--progress", "json"),
                event -> {});
        assertThat(diff.simulation().runs())
                .extracting(Run::label, Run::speedUp)
                .contains(tuple("batched before", 1.0), tuple("batched after", 1.0));
        assertThat(Path.of(diff.finished().page())).isNotEmptyFile();
    }

    @Test
    @Slow
    void aLocalAndARemoteGeneratorShareAFlashCrowd() throws IOException {
        Path classPath = Files.writeString(
                home.resolve("class-path"),
                "-XX:TieredStopAtLevel=1 -cp \"" + System.getProperty("java.class.path") + "\"");
        List<String> arguments = arguments(
                "--progress json --no-warm-up --shoppers 101 --stock 101 --sign-in 2 --pay 100 --generators 1");
        arguments.addAll(List.of("--generator", "'" + JAVA + "' '@" + classPath + "' " + Main.class.getName()));

        Command command = Command.run(environment, arguments, event -> {});

        assertThat(command.simulation().generators()).hasSize(2);
        Run run = command.simulation().runs().get(0);
        assertThat(run.steps())
                .extracting(Run.Step::name, Run.Step::answers)
                .contains(
                        tuple("load the page", 101L),
                        tuple("sign in", 2L),
                        tuple("captcha", 101L),
                        tuple("path", 101L),
                        tuple("buy", 101L),
                        tuple("pay", 101L));
        assertThat(run.orders()).isEqualTo(101);
        assertThat(run.sellOutSeconds()).isPositive();
        assertThat(command.status()).isEqualTo(Main.PASSED);
    }

    @Test
    @Slow
    void theAuditFailsOnBooksThatWereTamperedWith() {
        Map<String, Long> sales = new HashMap<>();
        Map<String, String> tampering = new HashMap<>(Map.of(
                "database", "UPDATE orders SET quantity = 4 WHERE sale_id = ? LIMIT 1",
                "cached", "DELETE FROM orders WHERE sale_id = ? LIMIT 2"));

        Command command = simulate(
                "--scenario purchase --repeats 1 --pipelines database,cached,batched --shoppers 30 --stock 5",
                event -> {
                    if (event instanceof Progress.Opened opened) {
                        sales.put(opened.label(), Ids.SALE.parse(opened.saleId()));
                    } else if (event instanceof Progress.Tick tick && tampering.containsKey(tick.label())) {
                        long saleId = sales.get(tick.label());
                        Eventually.get(
                                () -> node.database()
                                        .call(sql ->
                                                sql.number("SELECT COUNT(*) FROM orders WHERE sale_id = ?", saleId)),
                                orders -> orders == 5);
                        node.database().update(tampering.remove(tick.label()), saleId);
                    }
                });

        assertThat(command.simulation().runs())
                .extracting(Run::oversold, Run::lost, Run::balanced)
                .containsExactly(tuple(3L, 0L, false), tuple(0L, 2L, false), tuple(0L, 0L, true));
        assertThat(command.simulation().failures()).anyMatch(failure -> failure.contains("Oversold by 3 units"));
        assertThat(command.status()).isEqualTo(Main.FAILED);
    }

    @Test
    @Slow
    void botsRunOnEveryAllocationAndGuessersGetNothing() {
        Command command = simulate("--scenario bots --shoppers 50 --stock 10 --duration 1", event -> {});

        assertThat(command.simulation().runs())
                .extracting(Run::label)
                .containsExactly("first come", "fair start", "draw");
        for (Run run : command.simulation().runs()) {
            assertThat(run.groups()).extracting(Run.Group::shoppers).containsExactly(44, 5, 1);
            assertThat(run.groups().stream().mapToLong(Run.Group::units).sum()).isEqualTo(10);
            assertThat(run.groups().get(2).units()).isZero();
            assertThat(run.errors()).isZero();
        }
        assertThat(command.simulation().runs().subList(1, 3))
                .extracting(Run::orders)
                .as("entries")
                .containsOnly(49L);
        assertThat(command.simulation().runs().get(1).steps())
                .extracting(Run.Step::name, Run.Step::answers)
                .contains(tuple("claim", 10L), tuple("pay", 10L));
        assertThat(command.status()).isEqualTo(Main.PASSED);
    }

    @Test
    @Slow
    void inAFairStartTheUnitsOfThoseWhoWalkAwayGoToThoseWhoStay() {
        Command command =
                simulate("--allocation fair-start --shoppers 20 --stock 16 --walk-away 25 --pay 100", event -> {});

        Run run = command.simulation().runs().getFirst();
        assertThat(run.steps())
                .extracting(Run.Step::name, Run.Step::answers)
                .contains(tuple("buy", 20L), tuple("claim", 15L), tuple("pay", 15L));
        assertThat(run.errors()).isZero();
        assertThat(command.status()).isEqualTo(Main.PASSED);
    }

    @Test
    @Slow
    void inAFairStartScriptsClaimTheirTurnsToo() {
        Command command =
                simulate("--scenario bots --allocation fair-start --shoppers 20 --stock 20 --duration 1", event -> {});

        assertThat(command.simulation().runs().getFirst().groups())
                .extracting(Run.Group::units)
                .containsExactly(18L, 2L, 0L);
    }

    @Test
    @Slow
    void capacityRaisesTheRateAndNamesTheLastGoodOne() {
        Simulation simulation = simulate(
                        "--scenario capacity --start-rate 10 --max-rate 15 --duration 1 --goal 30000", event -> {})
                .simulation();

        assertThat(simulation.runs()).extracting(Run::orders).containsExactly(10L, 15L);
        assertThat(simulation.capacity().shoppersPerSecond()).isEqualTo(15);
    }

    @Test
    @Slow
    void aScheduledSaleIsCopiedAndLeftAsItWas() {
        TestSale sale = node.sale(startingIn(7200, node.terms(4)).put("captcha", "image"));

        Simulation simulation = simulate(
                        "--sale " + sale.id() + " --expect 10 --arrival at-once --goal 30000", event -> {})
                .simulation();

        assertThat(simulation.forecast().verdict()).isEqualTo(Forecast.Verdict.HOLDS);
        assertThat(simulation.forecast().headroom()).isEqualTo(4);
        assertThat(simulation.forecast().peakCheckoutsPerSecond()).isBetween(1L, 4L);
        assertThat(simulation.runs()).extracting(Run::orders).containsOnly(4L);
        assertThat(sale.audit().available()).isEqualTo(4);
    }

    @Test
    @Slow
    void aRealSaleThatIsOpenOrNearStopsItUnlessForced() {
        node.sale(node.terms(1).put("demo", true));
        TestSale open = node.sale(1);
        TestSale near = node.sale(startingIn(300, node.terms(1)));
        try {
            assertThat(simulate("--scenario browse", event -> {}).out()).contains(near.id(), "--force");
            end(near);
            Command refused = simulate("--scenario browse", event -> {});
            assertThat(refused.out()).contains(open.id(), "--force");
            assertThat(refused.status()).isEqualTo(Main.REFUSED);

            Command forced = simulate("--scenario browse --shoppers 5 --rounds 3 --force", event -> {});
            assertThat(forced.simulation().runs().get(0).steps().get(0).answers())
                    .isEqualTo(15);
        } finally {
            end(near);
            end(open);
        }
    }

    private void end(TestSale sale) {
        node.admin().post(sale.adminPath("/end"));
        Eventually.get(sale::read, seen -> seen.state() == SaleState.ENDED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Slow
    void aSignalOrTheEndOfItsInputStopsItWithNothingLeft(boolean bySignal) throws Exception {
        List<String> command = new ArrayList<>(List.of(JAVA, "-XX:TieredStopAtLevel=1", Main.class.getName()));
        command.addAll(arguments("--supervised --demo --shoppers 50 --duration 600"));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().putAll(environment);
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process simulator = builder.start();
        try (BufferedReader lines = simulator.inputReader(UTF_8)) {
            Progress event;
            do {
                event = Json.read(lines.readLine(), Progress.class);
                assertThat(event).isNotInstanceOf(Progress.Failed.class);
            } while (!(event instanceof Progress.Tick));
            List<ProcessHandle> generators = simulator.descendants().toList();

            if (bySignal) {
                simulator.toHandle().destroy();
            } else {
                simulator.getOutputStream().close();
            }

            assertThat(lines.lines().map(line -> Json.read(line, Progress.class)))
                    .last()
                    .isEqualTo(new Progress.Stopped());
            assertThat(simulator.waitFor()).isNotZero();
            assertThat(generators).isNotEmpty().noneMatch(ProcessHandle::isAlive);
            assertThat(new History(home).root()).isEmptyDirectory();
        } finally {
            simulator.toHandle().destroy();
        }
    }

    private static JsonObject startingIn(int seconds, JsonObject terms) {
        Instant start = Instant.now().plusSeconds(seconds);
        return terms.put("startsAt", start.toString())
                .put("endsAt", start.plusSeconds(3600).toString());
    }

    private Command simulate(String options, Consumer<Progress> watcher) {
        return Command.run(environment, arguments(options + " --no-warm-up --progress json"), watcher);
    }

    private List<String> arguments(String options) {
        List<String> arguments = new ArrayList<>(List.of(options.split(" ")));
        arguments.addAll(List.of("--home", home.toString(), "--url", node.url().toString()));
        return arguments;
    }
}
