package io.seckill.sim.bench;

import io.seckill.sim.harness.ChildJvm;
import io.vertx.core.http.HttpVersion;
import java.util.ArrayList;
import java.util.List;

/** The server's CPU for one small request on a new HTTPS connection: in a node's first seconds, and once it is warm. */
final class Handshake implements Scenario {
    private static final int COLD_SECONDS = 5;
    private static final String OK = "200";
    private static final List<HttpVersion> VERSIONS = List.of(HttpVersion.HTTP_2, HttpVersion.HTTP_1_1);

    @Override
    public String name() {
        return "handshake";
    }

    @Override
    public boolean overTls() {
        return true;
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        BenchOptions options = rig.options();
        Browsers.Result sample = visit(rig, rig.node().port(), "", HttpVersion.HTTP_2, 1, options.seconds);
        try (Nginx nginx = new Nginx(rig, sample.endings())) {
            // A cold generator would leave the node's fixed costs to fewer visits.
            onNginx(rig, nginx, "warm-up", HttpVersion.HTTP_2, options.warmUpSeconds);
            rig.restartNode();
            Visits cold = onNode(rig, "cold", HttpVersion.HTTP_2, COLD_SECONDS);
            onNode(rig, "warm-up", HttpVersion.HTTP_2, options.warmUpSeconds);
            ChildJvm bare = rig.startSecureBare();
            for (HttpVersion version : VERSIONS) {
                onBare(rig, bare, "warm-up", version, options.warmUpSeconds);
            }
            List<Figure> figures = new ArrayList<>();
            for (HttpVersion version : VERSIONS) {
                List<Visits> ours = new ArrayList<>();
                List<Visits> theirs = new ArrayList<>();
                List<Visits> floor = new ArrayList<>();
                for (int run = 0; run < options.runs; run++) {
                    ours.add(onNode(rig, version.alpnName(), version, options.seconds));
                    theirs.add(onNginx(rig, nginx, "nginx", version, options.seconds));
                    floor.add(onBare(rig, bare, "bare", version, options.seconds));
                }
                double nginxMicros = Figure.median(theirs, Visits::cpuMicrosEach);
                double bareMicros = Figure.median(floor, Visits::cpuMicrosEach);
                rig.note(
                        "",
                        "bare takes %s µs, or %s x nginx"
                                .formatted(Figure.number(bareMicros), Figure.number(bareMicros / nginxMicros)));
                figures.add(Figure.atMost(
                        0.6,
                        "CPU µs, " + version.alpnName(),
                        Figure.median(ours, Visits::cpuMicrosEach),
                        "nginx",
                        nginxMicros));
            }
            figures.add(Figure.atMost(
                    1,
                    "CPU µs, h2, first 5 s",
                    cold.cpuMicrosEach(),
                    "nginx",
                    figures.getFirst().yardstick()));
            return figures;
        }
    }

    private static Visits onNode(Rig rig, String label, HttpVersion version, int seconds) throws Exception {
        return rig.visitNode(
                label, List.of(OK), () -> visit(rig, rig.node().port(), "", version, Integer.MAX_VALUE, seconds));
    }

    private static Visits onNginx(Rig rig, Nginx nginx, String label, HttpVersion version, int seconds)
            throws Exception {
        return Visits.measure(
                rig,
                label,
                nginx::cpuTime,
                List.of(OK),
                () -> visit(rig, nginx.port(), Nginx.folderOf(OK), version, Integer.MAX_VALUE, seconds));
    }

    /** What Vert.x and BoringSSL cost with none of the node's own work. */
    private static Visits onBare(Rig rig, ChildJvm bare, String label, HttpVersion version, int seconds)
            throws Exception {
        return Visits.measure(
                rig,
                label,
                () -> Rig.cpuTime(bare.pid()),
                List.of(OK),
                () -> visit(rig, bare.port(), "", version, Integer.MAX_VALUE, seconds));
    }

    private static Browsers.Result visit(Rig rig, int port, String folder, HttpVersion version, int visits, int seconds)
            throws Exception {
        return Browsers.drive(
                rig.vertx(),
                port,
                version,
                visits,
                seconds,
                visit -> visit.in(folder).get("/api/time").map(answer -> Integer.toString(answer.status())));
    }
}
