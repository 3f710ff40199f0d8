package io.seckill.server.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.db.local.Ports;
import io.seckill.server.fixture.Eventually;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** nginx on {@code deploy/nginx.conf}, with nothing changed but its ports, its paths and what a test names. */
record Nginx(Process process, URI url, URI plainUrl) implements AutoCloseable {

    static Nginx start(Path folder, Certificates certificates, int firstNode, int secondNode, Map<String, String> extra)
            throws IOException {
        int port = Ports.free();
        int plainPort = Ports.free();
        Map<String, String> changes = new HashMap<>(extra);
        changes.putAll(Map.of(
                "127.0.0.1:8081", "127.0.0.1:" + firstNode,
                "127.0.0.1:8082", "127.0.0.1:" + secondNode,
                "listen 443", "listen 127.0.0.1:" + port,
                "listen 80;", "listen 127.0.0.1:" + plainPort + ";",
                "/etc/seckill/fullchain.pem", certificates.certificate().toString(),
                "/etc/seckill/privkey.pem", certificates.key().toString()));
        changes.putAll(Map.of(
                // Only root may name a user, and that user must be able to enter the folder.
                "user www-data;", System.getProperty("user.name").equals("root") ? "user root;" : "",
                "/run/nginx.pid", "nginx.pid",
                "/var/log/nginx/error.log", "stderr",
                "/var/lib/nginx/seckill", "cache",
                "\nhttp {", "\nhttp {" + ownTemporaryFolders()));
        String config = Files.readString(Path.of("../deploy/nginx.conf"));
        for (Map.Entry<String, String> change : changes.entrySet()) {
            assertThat(config).contains(change.getKey());
            config = config.replace(change.getKey(), change.getValue());
        }
        Path file = Files.writeString(folder.resolve("nginx.conf"), config);
        Path log = folder.resolve("nginx.log");
        Process process = new ProcessBuilder(
                        program(), "-p", folder.toString(), "-e", "stderr", "-c", file.toString(), "-g", "daemon off;")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Eventually.get(() -> Ports.isListening(port) || !process.isAlive(), settled -> settled);
        assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
        return new Nginx(process, URI.create("https://127.0.0.1:" + port), URI.create("http://127.0.0.1:" + plainPort));
    }

    /** Debian puts it where only root's PATH looks. */
    private static String program() {
        return Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":"))
                .map(folder -> Path.of(folder, "nginx"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new AssertionError("nginx is not installed. ./seckill test installs it."))
                .toString();
    }

    private static String ownTemporaryFolders() {
        return Stream.of("client_body", "proxy", "fastcgi", "scgi", "uwsgi")
                .map(kind -> kind + "_temp_path " + kind + ";")
                .collect(Collectors.joining());
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
