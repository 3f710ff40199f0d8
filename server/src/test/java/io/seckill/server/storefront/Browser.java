package io.seckill.server.storefront;

import io.seckill.db.local.Ports;
import io.seckill.server.fixture.Eventually;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The system's Chromium or Firefox, in Berlin and in British English. It can reach nothing but loopback. */
final class Browser implements AutoCloseable {
    /** Chromium shows the light theme and Firefox the dark one. */
    enum Kind {
        CHROMIUM,
        FIREFOX
    }

    private static final List<String> CHROMIUM_FLAGS = List.of(
            "--headless",
            "--hide-scrollbars",
            "--force-prefers-reduced-motion",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--no-proxy-server",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-dev-shm-usage",
            "--disable-features=AutofillServerCommunication,OptimizationHints,RenderDocument,SpareRendererForSitePerProcess",
            "--accept-lang=en-GB",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");

    /** Remote control switches off updates, telemetry and the like by itself. With no DNS, nothing that it missed gets out. */
    private static final String FIREFOX_PREFERENCES = """
            user_pref("network.dns.disabled", true);
            user_pref("network.trr.mode", 5);
            user_pref("network.proxy.type", 0);
            user_pref("network.captive-portal-service.enabled", false);
            user_pref("network.connectivity-service.enabled", false);
            user_pref("intl.accept_languages", "en-GB");
            user_pref("ui.systemUsesDarkTheme", 1);
            user_pref("layout.css.prefers-color-scheme.content-override", 0);
            user_pref("ui.prefersReducedMotion", 1);
            user_pref("ui.caretBlinkTime", 0);
            user_pref("layout.frame_rate", 20);
            user_pref("fission.autostart", false);
            user_pref("dom.ipc.processPrelaunch.enabled", false);
            user_pref("browser.download.folderList", 2);
            user_pref("browser.download.dir", "%s");
            """;

    final Kind kind;
    final Bidi bidi;
    final Path downloads;

    /** The window that all tests use in turn, since a new one costs a process. */
    final String window;

    private final HttpClient client = HttpClient.newHttpClient();
    private final Path folder = Files.createTempDirectory("seckill-browser");
    private Process process;

    Browser(Kind kind) throws IOException, InterruptedException {
        this.kind = kind;
        downloads = Files.createDirectory(folder.resolve("downloads"));
        try {
            bidi = kind == Kind.CHROMIUM ? startChromium() : startFirefox();
            bidi.send("session.subscribe", JsonObject.of("events", JsonArray.of("log.entryAdded")));
            window = openWindow();
        } catch (RuntimeException | IOException e) {
            close();
            throw e;
        }
    }

    String openWindow() {
        String context = bidi.send("browsingContext.create", JsonObject.of("type", "window"))
                .getString("context");
        JsonObject narrowestPhone = JsonObject.of("width", Integer.getInteger("width", 320), "height", 700);
        bidi.send("browsingContext.setViewport", JsonObject.of("context", context, "viewport", narrowestPhone));
        return context;
    }

    private Bidi startChromium() throws IOException, InterruptedException {
        // Left to choose, the driver takes a port that is free on IPv6, and gives up if it is in use on IPv4.
        String port = launch("successfully on port (\\d+)", program(null, "chromedriver"), "--port=" + Ports.free());
        JsonArray flags = new JsonArray().add("--user-data-dir=" + folder.resolve("profile"));
        CHROMIUM_FLAGS.forEach(flags::add);
        if (System.getProperty("user.name").equals("root")) {
            // Chromium has no sandbox for root, and will not start without being told so.
            flags.add("--no-sandbox");
        }
        String binary = program(
                "SECKILL_CHROMIUM",
                "chromium",
                "chromium-browser",
                "google-chrome",
                "/Applications/Chromium.app/Contents/MacOS/Chromium");
        JsonObject options = JsonObject.of(
                "binary",
                withThrottling(binary).toString(),
                "args",
                flags,
                "prefs",
                Map.of("download.default_directory", downloads.toString()));
        JsonObject wanted =
                JsonObject.of("alwaysMatch", JsonObject.of("webSocketUrl", true, "goog:chromeOptions", options));
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/session"))
                .version(HttpClient.Version.HTTP_1_1)
                .POST(HttpRequest.BodyPublishers.ofString(
                        JsonObject.of("capabilities", wanted).encode()))
                .build();
        JsonObject session = new JsonObject(client.send(request, HttpResponse.BodyHandlers.ofString())
                        .body())
                .getJsonObject("value");
        return new Bidi(
                client,
                Objects.requireNonNull(session.getJsonObject("capabilities"), session::encode)
                        .getString("webSocketUrl"));
    }

    /** Under BiDi the driver switches throttling off, whatever its excludeSwitches say. This launcher leaves that flag out. */
    private Path withThrottling(String binary) throws IOException {
        Path launcher = Files.writeString(folder.resolve("chromium"), """
                #!/bin/sh
                for flag; do
                  shift
                  [ "$flag" = --disable-background-timer-throttling ] || set -- "$@" "$flag"
                done
                exec '%s' "$@"
                """.formatted(binary));
        return Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
    }

    private Bidi startFirefox() throws IOException {
        Path profile = Files.createDirectory(folder.resolve("profile"));
        Files.writeString(profile.resolve("user.js"), FIREFOX_PREFERENCES.replace("%s", downloads.toString()));
        String binary = program(
                "SECKILL_FIREFOX", "firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox");
        String address = launch(
                "listening on (ws://\\S+)\\n",
                binary,
                "--headless",
                "--no-remote",
                "--profile",
                profile.toString(),
                "--remote-debugging-port=0",
                "about:blank");
        Bidi connection = new Bidi(client, address + "/session");
        connection.send("session.new", JsonObject.of("capabilities", new JsonObject()));
        return connection;
    }

    /** Gives the group of the line by which the program says where it listens. */
    private String launch(String announcement, String... command) throws IOException {
        Path log = folder.resolve("log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("TZ", "Europe/Berlin");
        builder.environment().put("MOZ_CRASHREPORTER_DISABLE", "1");
        process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        Pattern line = Pattern.compile(announcement);
        return line.matcher(Eventually.get(
                        () -> Files.readString(log), text -> line.matcher(text).find()))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    private static String program(String variable, String... names) {
        List<String> folders = List.of(System.getenv("PATH").split(File.pathSeparator));
        return Optional.ofNullable(variable)
                .map(System::getenv)
                .or(() -> Stream.of(names)
                        .flatMap(name ->
                                folders.stream().map(each -> Path.of(each).resolve(name)))
                        .filter(Files::isExecutable)
                        .map(Path::toString)
                        .findFirst())
                .orElseThrow(
                        () -> new IllegalStateException("No " + names[0] + " on PATH; ./seckill test installs one"));
    }

    @Override
    public void close() {
        if (process != null && process.isAlive()) {
            List<ProcessHandle> started = Stream.concat(process.descendants(), Stream.of(process.toHandle()))
                    .toList();
            long cpuMillis = started.stream()
                    .flatMap(each -> each.info().totalCpuDuration().stream())
                    .mapToLong(Duration::toMillis)
                    .sum();
            System.out.println("The processes of " + kind + " took " + cpuMillis + " ms of CPU");
            started.forEach(ProcessHandle::destroyForcibly);
            process.onExit().join();
        }
        client.shutdownNow();
        FileUtils.deleteQuietly(folder.toFile());
    }
}
