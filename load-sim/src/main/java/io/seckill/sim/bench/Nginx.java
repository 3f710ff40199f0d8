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

/** The yardstick on HTTPS. It repeats what a node answered, and does nothing else: each ending under {@link #folderOf} it. */
final class Nginx implements AutoCloseable {
    private final int port = Ports.free();
    private final Process process;

    Nginx(Rig rig, Map<String, Browsers.Ending> endings) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(rig.folder(), "nginx");
        StringBuilder locations = new StringBuilder();
        for (Map.Entry<String, Browsers.Ending> ending : endings.entrySet()) {
            for (Browsers.Exchange exchange : ending.getValue().sample()) {
                locations.append(location(folderOf(ending.getKey()), exchange, folder));
            }
        }
        Path file = Files.writeString(folder.resolve("nginx.conf"), """
            daemon off;
            user %s;
            pid nginx.pid;
            worker_processes %d;
            events { worker_connections 4096; }
            http {
                access_log off;
                server_tokens off;
                etag off;
                types {}
                open_file_cache max=100;
                client_body_temp_path temp;
                proxy_temp_path temp;
                fastcgi_temp_path temp;
                uwsgi_temp_path temp;
                scgi_temp_path temp;
                server {
                    listen 127.0.0.1:%d ssl http2 backlog=65535;
                    ssl_certificate %s;
                    ssl_certificate_key %s;
                    ssl_protocols TLSv1.3;
            %s    }
            }
            """.formatted(
                        System.getProperty("user.name"),
                        Runtime.getRuntime().availableProcessors(),
                        port,
                        quoted(rig.certificate().chain()),
                        quoted(rig.certificate().key()),
                        locations));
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
