package io.seckill.sim.generator;

import io.gatling.app.Gatling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * The module that draws Gatling's own report. Its licence forbids copying it, so a release comes without it and has
 * Maven fetch it for the user. Nothing else needs it.
 *
 * @param fetched where it is, unless it is on the class path
 */
record Charts(boolean available, Optional<Path> fetched) {
    private static final String ARTIFACT = "gatling-charts-highcharts";
    private static final int FETCH_SECONDS = 120;

    static Charts find(Path libraries, Consumer<String> notes) throws IOException {
        if (Charts.class.getResource("/io/gatling/charts/assets/js/highstock.js") != null) {
            return new Charts(true, Optional.empty());
        }
        String version = Gatling.class.getPackage().getImplementationVersion();
        Path jar = libraries.resolve(ARTIFACT + "-" + version + ".jar");
        if (!Files.exists(jar)) {
            notes.accept("Fetching the module that draws Gatling's report");
            fetch(version, Files.createDirectories(libraries));
        }
        return new Charts(Files.exists(jar), Optional.of(jar).filter(Files::exists));
    }

    private static void fetch(String version, Path libraries) {
        List<String> command = List.of(
                System.getProperty("os.name").startsWith("Windows") ? "mvn.cmd" : "mvn",
                "-B",
                "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy",
                "-Dartifact=io.gatling.highcharts:" + ARTIFACT + ":" + version,
                "-DoutputDirectory=" + libraries);
        try {
            Process maven = new ProcessBuilder(command)
                    .directory(libraries.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(libraries.resolve("maven.log").toFile())
                    .start();
            if (!maven.waitFor(FETCH_SECONDS, TimeUnit.SECONDS)) {
                maven.destroy();
            }
        } catch (IOException e) {
            // There is no Maven. The result's notes say that Gatling's report is missing, and why.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
