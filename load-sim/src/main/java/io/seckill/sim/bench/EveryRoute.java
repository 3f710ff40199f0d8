package io.seckill.sim.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.model.Role;
import io.seckill.model.staff.NewApiKey;
import io.seckill.sim.harness.Sql;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Times every route, the jobs, a start and an audit, one at a time, in a shop that grows tenfold and tenfold again. */
final class EveryRoute implements Scenario {
    /** With fewer, the smallest shop would have no campaign. */
    private static final int SMALLEST = 50_000;

    private static final int WAIT_LIMIT_MILLIS = 200;
    private static final int NOTICEABLE_MILLIS = 100;

    @Override
    public String name() {
        return "routes";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        int largest = Math.max(SMALLEST, rig.options().ledgerOrders);
        boolean all = rig.options().calls.isEmpty();
        Timings timings = new Timings(rig.options().calls);
        Map<String, String> settings = rig.options().settings;
        Map<String, String> usual = Map.copyOf(settings);
        try (Surroundings outside = Surroundings.start(rig.vertx());
                Sql ledger = rig.connectToLedger()) {
            settings.putAll(Map.of("SECKILL_SIGNUP", "verified", "SECKILL_PHONE_REGION", "CN"));
            settings.put("SECKILL_BACKUP_DIR", rig.folder().resolve("backups").toString());
            settings.putAll(outside.environment());
            rig.restartNode();
            TimedClient client = new TimedClient(rig.admin().server(), timings);
            client.set(
                    "key",
                    String.valueOf(rig.admin()
                            .staff()
                            .createKey(new NewApiKey("Bench", Role.OWNER))
                            .secret()));
            Tour tour = new Tour(client, outside);
            for (int orders : IntStream.of(largest / 100, largest / 10, largest)
                    .filter(size -> size >= SMALLEST && (all || size == largest))
                    .toArray()) {
                long startNanos = System.nanoTime();
                timings.begin(orders);
                new ShopTrial(rig, new FilledShop(ledger, orders), client, timings).run(tour, outside);
                rig.note(
                        Figure.number(orders),
                        "orders: filled and timed in "
                                + Duration.ofNanos(System.nanoTime() - startNanos)
                                        .toSeconds() + " s");
            }
            timings.table().forEach(line -> rig.note("", line));
            if (!all) {
                return List.of(
                        Figure.atMost(1, "ms, slowest call", timings.slowest(_ -> true), "limit", WAIT_LIMIT_MILLIS));
            }
            untimed(client.call("GET /api/openapi.json").json, timings).forEach(route -> rig.note("not timed", route));
        } finally {
            settings.clear();
            settings.putAll(usual);
        }
        Figure search = Figure.atMost(
                1,
                "ms, slowest search",
                timings.slowest(work -> work.startsWith("GET /api/admin/orders")),
                "limit",
                WAIT_LIMIT_MILLIS);
        return largest < 10 * SMALLEST
                ? List.of(search)
                : List.of(
                        search,
                        Figure.atMost(1.2, "worst growth", timings.worstGrowth(NOTICEABLE_MILLIS), "the shop's", 10));
    }

    private static Set<String> untimed(JsonNode openApi, Timings timings) {
        Set<String> routes = new TreeSet<>();
        openApi.path("paths")
                .properties()
                .forEach(path -> path.getValue()
                        .fieldNames()
                        .forEachRemaining(
                                method -> routes.add(route(method.toUpperCase(Locale.ROOT) + " " + path.getKey()))));
        timings.names().forEach(work -> routes.remove(route(work)));
        return routes;
    }

    private static String route(String call) {
        return TimedClient.NAME
                .matcher(call.replaceFirst("^(\\S+ [^ ?]+).*", "$1"))
                .replaceAll("{}");
    }
}
