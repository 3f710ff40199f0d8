package io.seckill.sim.bench;

import io.seckill.db.local.Ports;
import io.seckill.sim.harness.HarnessFailure;
import io.vertx.core.http.HttpMethod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A private nginx: the yardstick on HTTPS, or a cache before the node. */
final class Nginx implements AutoCloseable {
    private final int port = Ports.free();
    private final Process process;

    private interface Site {
        /** What goes into the {@code http} block. */
        String configuration(int port, Path folder) throws IOException;
    }

    /** Repeats what a node answered, and does nothing else: each ending under {@link #folderOf} it. */
    Nginx(Rig rig, Map<String, Browsers.Ending> endings) throws IOException, InterruptedException {
        this(rig, (port, folder) -> """
            access_log off;
            etag off;
            types {}
            open_file_cache max=100;
            server {
                listen 127.0.0.1:%d ssl http2 backlog=65535;
                ssl_certificate %s;
                ssl_certificate_key %s;
                ssl_protocols TLSv1.3;
                %s
            }
            """.formatted(
                        port,
                        quoted(rig.certificate().chain()),
                        quoted(rig.certificate().key()),
                        locations(endings, folder)));
    }

    /** Keeps a fair start's line for as long as the node allows, and writes a log for {@link Misses}. */
    static Nginx caching(Rig rig, Path log) throws IOException, InterruptedException {
        return new Nginx(rig, (port, _) -> """
            log_format misses '%s';
            access_log %s misses buffer=64k;
            proxy_cache_path cache keys_zone=line:1m;
            proxy_http_version 1.1;
            proxy_set_header Connection '';
            keepalive_requests 1000000;
            upstream node {
                server 127.0.0.1:%d;
                keepalive 64;
            }
            server {
                listen 127.0.0.1:%d;
                location / { proxy_pass http://node; }
                location ~ /line$ {
                    proxy_pass http://node;
                    proxy_cache line;
                    proxy_cache_lock on;
                    proxy_cache_use_stale updating;
                }
            }
            """.formatted(
                Misses.LOG_FORMAT, quoted(log.toAbsolutePath()), rig.node().port(), port));
    }

    private Nginx(Rig rig, Site site) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(rig.folder(), "nginx");
        Path file = Files.writeString(folder.resolve("nginx.conf"), """
            daemon off;
            user %s;
            pid nginx.pid;
            worker_processes %d;
            events { worker_connections 4096; }
            http {
                server_tokens off;
                client_body_temp_path temp;
                proxy_temp_path temp;
                fastcgi_temp_path temp;
                uwsgi_temp_path temp;
                scgi_temp_path temp;
                %s
            }
            """.formatted(
                        System.getProperty("user.name"),
                        Runtime.getRuntime().availableProcessors(),
                        site.configuration(port, folder)));
        Path log = folder.resolve("log");
        process = new ProcessBuilder(List.of("nginx", "-e", "stderr", "-p", folder + "/", "-c", file.toString()))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        rig.stopAtExit(this::close);
        if (!Rig.awaitListening(port, process::isAlive)) {
            throw new HarnessFailure("nginx did not start: " + Files.readString(log));
        }
    }

    static String folderOf(String ending) {
        return "/" + ending.replaceAll("\\W", "-");
    }

    private static String locations(Map<String, Browsers.Ending> endings, Path folder) throws IOException {
        StringBuilder locations = new StringBuilder();
        for (Map.Entry<String, Browsers.Ending> ending : endings.entrySet()) {
            for (Browsers.Exchange exchange : ending.getValue().sample()) {
                locations.append(location(folderOf(ending.getKey()), exchange, folder));
            }
        }
        return locations.toString();
    }

    /** nginx serves a file only to a GET, and all else that a node answers is short. */
    private static String location(String prefix, Browsers.Exchange exchange, Path folder) throws IOException {
        StringBuilder text =
                new StringBuilder("location = " + prefix + exchange.path().split("\\?")[0] + " {\n");
        exchange.headers().forEach((name, value) -> {
            if (name.equals("content-type")) {
                text.append("default_type " + quoted(value) + ";\n");
            } else if (!name.startsWith(":") && !name.equals("content-length")) {
                text.append("add_header " + name + " " + quoted(value) + " always;\n");
            }
        });
        if (exchange.method().equals(HttpMethod.GET) && exchange.status() == 200) {
            Path body = Files.write(
                    Files.createTempFile(folder, "body", ""), exchange.body().getBytes());
            return text + "alias " + quoted(body) + ";\n}\n";
        }
        return text + "return " + exchange.status() + " " + quoted(exchange.body()) + ";\n}\n";
    }

    private static String quoted(Object text) {
        return "'" + text.toString().replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    int port() {
        return port;
    }

    Duration cpuTime() {
        return Stream.concat(Stream.of(process.toHandle()), process.children())
                .map(each -> Rig.cpuTime(each.pid()))
                .reduce(Duration.ZERO, Duration::plus);
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
