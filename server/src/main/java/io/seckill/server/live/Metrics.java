package io.seckill.server.live;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.registry.Collector;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Unit;
import io.seckill.model.Json;
import io.seckill.model.live.BooksState;
import io.seckill.model.live.Health;
import io.seckill.model.live.StockLevels;
import io.seckill.model.live.Trouble;
import io.seckill.server.platform.Inbox;
import io.seckill.server.stock.StockViews;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/**
 * This node's figures for Prometheus, read from the live counters when scraped, so requests pay nothing for them.
 * Labels come from the route table and from enums, never from a request or a sale.
 */
final class Metrics {
    static final String MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private static final double[] BUCKET_SECONDS = {
        0.0001, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, Double.POSITIVE_INFINITY
    };

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Set<Route> exported = new HashSet<>();
    private final Totals totals;
    private final Frames figures;

    Metrics(
            StockViews views,
            Inbox sharedInbox,
            Vitals vitals,
            Routes routes,
            Totals totals,
            RequestCounter counter,
            Frames figures) {
        this.totals = totals;
        this.figures = figures;
        new JvmMemoryMetrics().bindTo(registry);
        new ProcessorMetrics().bindTo(registry);
        new FileDescriptorMetrics().bindTo(registry);
        // A purchase's counters start at 0, so that Prometheus sees the rise of a sale's very first seconds.
        routes.all().stream()
                .filter(route -> Step.of(route) != Step.OTHER && Step.of(route) != Step.ASIDE)
                .forEach(this::export);
        FunctionCounter.builder("seckill.rehearsal.requests", totals, Totals::rehearsed)
                .description("Rehearsals' requests, which no other metric counts")
                .register(registry);
        Collector durations = this::durations;
        registry.getPrometheusRegistry().register(durations);
        gauge(
                "seckill.event.loop.lag.seconds",
                "How long a task waited for the busiest event loop",
                () -> counter.lagMillis() / 1000);
        exportNode(views, sharedInbox, vitals);
        exportSales();
    }

    String scrape() {
        totals.routes().forEach(this::export);
        return registry.scrape();
    }

    private void export(Route route) {
        if (exported.add(route)) {
            for (Outcome outcome : Outcome.values()) {
                FunctionCounter.builder("seckill.requests", totals, all -> (double) all.requests(route, outcome))
                        .description("Requests that this node answered")
                        .tags("route", route.toString(), "outcome", Json.name(outcome))
                        .register(registry);
            }
        }
    }

    private void exportNode(StockViews views, Inbox sharedInbox, Vitals vitals) {
        HealthCheck health = figures.health();
        for (Health.Service service : Health.Service.values()) {
            gauge(
                    "seckill.service.up",
                    "1 if this node reaches the service",
                    () -> health.down().contains(service) ? 0 : 1,
                    "service",
                    Json.name(service));
        }
        for (Health.Persistence mode : Health.Persistence.values()) {
            gauge(
                    "seckill.redis.persistence",
                    "1 for the way in which Redis persists",
                    () -> health.persistence() == mode ? 1 : 0,
                    "mode",
                    Json.name(mode));
        }
        for (Trouble.Kind kind : Trouble.Kind.values()) {
            gauge(
                    "seckill.troubles",
                    "How many troubles of this kind the nodes have",
                    () -> figures.roster().troubles().stream()
                            .filter(trouble -> trouble.kind() == kind)
                            .count(),
                    "kind",
                    Json.name(kind));
        }
        gauge(
                "seckill.worker.up",
                "1 if this node is storing orders",
                () -> Boolean.TRUE.equals(vitals.read().workerHealthy()) ? 1 : 0);
        gauge(
                "seckill.nodes",
                "Nodes heard from",
                () -> figures.roster().nodes().size());
        gauge("seckill.backlog", "Purchases that MySQL does not have yet, over all nodes", views::backlog);
        gauge("seckill.waiting.tasks", "Calls that wait for their turn at MySQL", sharedInbox::waiting);
        gauge(
                "seckill.clock.offset.seconds",
                "How far MySQL's clock is ahead of this machine's",
                () -> (double) figures.clock().offsetMillis() / 1000);
    }

    private void exportSales() {
        gauge(
                "seckill.running.sales",
                "Sales that are about to open, open or settling",
                () -> realSales().count());
        gauge(
                "seckill.unbalanced.sales",
                "Running sales whose last audit failed",
                () -> realSales()
                        .filter(sample ->
                                figures.bookWatch().books(sample.sale().id()) == BooksState.UNBALANCED)
                        .count());
        gauge(
                "seckill.queue.lag.seconds",
                "The age of the oldest purchase that MySQL does not have yet",
                () -> (double) realSales()
                                .mapToLong(Sample::queueLagMillis)
                                .max()
                                .orElse(0)
                        / 1000);
        Map<String, ToLongFunction<StockLevels>> states = Map.of(
                "available", StockLevels::available,
                "queued", StockLevels::queued,
                "held", StockLevels::held,
                "paid", StockLevels::paid);
        states.forEach((state, units) -> gauge(
                "seckill.units",
                "The running sales' units",
                () -> realSales().map(Sample::stock).mapToLong(units).sum(),
                "state",
                state));
    }

    private Stream<Sample> realSales() {
        return figures.sampler().samples().values().stream().filter(Sample::real);
    }

    private void gauge(String name, String description, Supplier<Number> value, String... tags) {
        Gauge.builder(name, value).description(description).tags(tags).register(registry);
    }

    /** Micrometer's timers take one value at a time, so the histogram goes to Prometheus's own model. */
    private HistogramSnapshot durations() {
        Histogram micros = totals.real().micros();
        long[] counts = new long[BUCKET_SECONDS.length];
        int bucket = 0;
        for (HistogramIterationValue value : micros.recordedValues()) {
            while ((double) value.getValueIteratedTo() / 1e6 > BUCKET_SECONDS[bucket]) {
                bucket++;
            }
            counts[bucket] += value.getCountAtValueIteratedTo();
        }
        return HistogramSnapshot.builder()
                .name("seckill_request_duration_seconds")
                .help("The time that shoppers' requests spent in this node, waits for a result aside")
                .unit(Unit.SECONDS)
                .dataPoint(HistogramDataPointSnapshot.builder()
                        .classicHistogramBuckets(ClassicHistogramBuckets.of(BUCKET_SECONDS, counts))
                        .sum(micros.getMean() * (double) micros.getTotalCount() / 1e6)
                        .build())
                .build();
    }
}
