package io.seckill.sim.bench;

import static java.util.Objects.requireNonNull;

import io.seckill.db.MysqlUrl;
import io.seckill.db.local.LocalServices;
import io.seckill.db.local.Ports;
import io.seckill.db.local.Service;
import io.seckill.model.Json;
import io.seckill.model.client.AdminClient;
import io.seckill.sim.harness.ChildJvm;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.Sql;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What a scenario works with: private services, a node, the bare server, and wrk to drive either. */
final class Rig implements AutoCloseable {
    private static final int BARE_WARM_UP_SECONDS = 10;
    private static final Duration START_LIMIT = Duration.ofMinutes(3);
    private static final int POLL_MILLIS = 20;
    private static final int LOG_LINES_SHOWN = 5;

    private final String scenario;
    private final BenchOptions options;
    private final @Nullable Certificate certificate;
    private final PrintWriter out;
    private final Workspace workspace;
    private final LocalServices services;
    private final Wrk wrk;
    private final int port = Ports.free();
    private final AdminClient admin;
    private final Rehearsals rehearsals;
    private final Vertx vertx;
    private ChildJvm node;
    private @Nullable ChildJvm bare;
    private int recordings;
    private Map<String, String> ownSettings = Map.of();

    private Rig(
            String scenario,
            BenchOptions options,
            @Nullable Certificate certificate,
            PrintWriter out,
            Workspace workspace)
            throws IOException, InterruptedException {
        this.scenario = scenario;
        this.options = options;
        this.certificate = certificate;
        this.out = out;
        this.workspace = workspace;
        services = workspace.startServices();
        wrk = new Wrk(workspace.folder());
        node = startNode(port);
        String password = requireNonNull(services.environment().get("SECKILL_ADMIN_PASSWORD"));
        admin = AdminClient.signIn(url(), "admin", password);
        rehearsals = new Rehearsals(admin, workspace.folder());
        vertx = Vertx.vertx(new VertxOptions().setPreferNativeTransport(true));
    }

    /** With a certificate, the node serves HTTPS. */
    static Rig start(String scenario, BenchOptions options, @Nullable Certificate certificate, PrintWriter out)
            throws IOException, InterruptedException {
        Workspace workspace = new Workspace(options.parentFolder);
        try {
            return new Rig(scenario, options, certificate, out, workspace);
        } catch (IOException | InterruptedException | RuntimeException e) {
            workspace.close();
            throw e;
        }
    }

    private ChildJvm startNode(int port) throws IOException, InterruptedException {
        Map<String, String> settings = new HashMap<>(services.environment());
        settings.put("SECKILL_TRUSTED_PROXIES", "127.0.0.1");
        settings.putAll(options.settings);
        settings.putAll(ownSettings);
        settings.put("SECKILL_PORT", Integer.toString(port));
        List<String> flags = new ArrayList<>();
        if (options.recordings != null) {
            // Without these a profile charges inlined code to the nearest safepoint.
            flags.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints"));
        }
        if (certificate == null) {
            return ready(services, ChildJvm.seckill(flags, List.of("serve"), settings, port, workspace.nodeLog()));
        }
        settings.put("SECKILL_TLS_CERT", certificate.chain().toString());
        settings.put("SECKILL_TLS_KEY", certificate.key().toString());
        ChildJvm node = ChildJvm.seckill(flags, List.of("serve"), settings, port, workspace.nodeLog());
        // A node listens only once it is ready.
        return listening(node, "The node", workspace.nodeLog());
    }

    private ChildJvm listening(ChildJvm server, String name, Path log) throws IOException, InterruptedException {
        services.closeFirst(server::stop);
        if (!awaitListening(server.port(), () -> ProcessHandle.of(server.pid()).isPresent())) {
            throw new HarnessFailure(name + " did not start. Its log:\n" + Files.readString(log));
        }
        return server;
    }

    /** False if the server died first, or took too long. */
    static boolean awaitListening(int port, BooleanSupplier alive) throws InterruptedException {
        long deadline = System.nanoTime() + START_LIMIT.toNanos();
        while (alive.getAsBoolean() && System.nanoTime() - deadline < 0) {
            try {
                new Socket(InetAddress.getLoopbackAddress(), port).close();
                return true;
            } catch (IOException notYet) {
                Thread.sleep(POLL_MILLIS);
            }
        }
        return false;
    }

    void stopAtExit(Runnable stop) {
        services.closeFirst(stop::run);
    }

    URI url() {
        return URI.create((certificate == null ? "http" : "https") + "://127.0.0.1:" + port);
    }

    Certificate certificate() {
        return requireNonNull(certificate);
    }

    private static ChildJvm ready(LocalServices services, ChildJvm server) throws IOException, InterruptedException {
        services.closeFirst(server::stop);
        server.awaitReady();
        return server;
    }

    BenchOptions options() {
        return options;
    }

    AdminClient admin() {
        return admin;
    }

    Path folder() {
        return workspace.folder();
    }

    Rehearsals rehearsals() {
        return rehearsals;
    }

    /** As the node has it. */
    String setting(String name) {
        return requireNonNull(
                options.settings.getOrDefault(name, services.environment().get(name)));
    }

    Vertx vertx() {
        return vertx;
    }

    ChildJvm node() {
        return node;
    }

    /** Replaces the node with one that has only just become ready. */
    void restartNode() throws IOException, InterruptedException {
        node.stop();
        node = startNode(port);
    }

    /** The same, with settings that this scenario needs. Its later nodes have them too. */
    void restartNode(Map<String, String> settings) throws IOException, InterruptedException {
        ownSettings = settings;
        restartNode();
    }

    /** Another node of the same shop. It stops with the rig. */
    ChildJvm startSecondNode() throws IOException, InterruptedException {
        return startNode(Ports.free());
    }

    Sql connectToLedger() {
        return new Sql(MysqlUrl.parse(setting("SECKILL_MYSQL_URL")));
    }

    /** Drives the node, and reports the answers and who used the cores. */
    Wrk.Result driveNode(String label, Requests requests, Wrk.Order order, int seconds)
            throws IOException, InterruptedException {
        Map<String, Duration> before = beginRun();
        Wrk.Result result = wrk.drive(port, requests, order, seconds);
        note(label, result.describe());
        endRun(label, before, ", wrk " + Figure.number(result.cpuSeconds()));
        return result;
    }

    /** The same for a run of {@link Browsers}. */
    Visits visitNode(String label, List<String> goodEndings, Callable<Browsers.Result> run) throws Exception {
        Map<String, Duration> before = beginRun();
        Visits visits = Visits.measure(this, label, () -> cpuTime(node.pid()), goodEndings, run);
        endRun(label, before, "");
        return visits;
    }

    Map<String, Duration> beginRun() throws IOException, InterruptedException {
        if (options.recordings != null) {
            node.diagnose("JFR.start", "name=bench", "settings=profile");
        }
        return cpuTimes();
    }

    void endRun(String label, Map<String, Duration> before, String otherCpu) throws IOException, InterruptedException {
        node.requireAlive();
        StringJoiner cpu = new StringJoiner(", ", "CPU seconds: ", otherCpu);
        cpuTimes()
                .forEach((name, time) -> cpu.add(name + " "
                        + Figure.number(
                                time.minus(before.getOrDefault(name, time)).toMillis() / 1e3)));
        note("", cpu.toString());
        if (options.recordings != null) {
            Path file = Files.createDirectories(options.recordings.toAbsolutePath())
                    .resolve(scenario + "-" + ++recordings + "-" + label.replaceAll("[ /]", "-") + ".jfr");
            node.diagnose("JFR.stop", "name=bench", "filename=\"" + file + "\"");
        }
    }

    /** Sends the same requests to the bare server, which is started and warmed up at the first call. */
    Wrk.Result driveBare(Requests requests) throws IOException, InterruptedException {
        if (bare == null) {
            int barePort = Ports.free();
            bare = ready(
                    services,
                    ChildJvm.besideNode(Bare.class, barePort, workspace.folder().resolve("bare.log")));
            wrk.drive(barePort, requests, Wrk.Order.REPEAT, Math.min(options.warmUpSeconds, BARE_WARM_UP_SECONDS));
        }
        Wrk.Result result = wrk.drive(bare.port(), requests, Wrk.Order.REPEAT, options.seconds);
        note("bare", result.describe());
        return result;
    }

    /** The bare server on HTTPS. It stops with the rig. */
    ChildJvm startSecureBare() throws IOException, InterruptedException {
        Path log = workspace.folder().resolve("bare.log");
        ChildJvm server = ChildJvm.besideNode(
                Bare.class,
                Ports.free(),
                log,
                certificate().chain(),
                certificate().key());
        return listening(server, "The bare server", log);
    }

    void note(String label, String text) {
        out.printf("  %-11s %s%n", label, text);
    }

    void auditBooks() throws IOException, InterruptedException {
        note("books", "balanced in all sales (" + rehearsals.audit() + ")");
        List<String> complaints = Files.readAllLines(workspace.nodeLog()).stream()
                .filter(line -> line.contains("WARN") || line.contains("ERROR"))
                .toList();
        if (!complaints.isEmpty()) {
            note("node's log", "warnings and errors: " + complaints.size());
            complaints.stream().limit(LOG_LINES_SHOWN).forEach(line -> note("", line));
        }
    }

    Map<String, Duration> cpuTimes() {
        Map<String, Duration> times = new LinkedHashMap<>();
        times.put("node", cpuTime(node.pid()));
        for (Service service : Service.values()) {
            times.put(Json.name(service), cpuTime(services.pid(service)));
        }
        return times;
    }

    static Duration cpuTime(long pid) {
        return ProcessHandle.of(pid)
                .flatMap(process -> process.info().totalCpuDuration())
                .orElse(Duration.ZERO);
    }

    @Override
    public void close() {
        vertx.close().await();
        workspace.close();
    }
}
