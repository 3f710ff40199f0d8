package io.seckill.server.cli;

import io.seckill.db.local.EnvFile;
import io.seckill.db.local.LocalServices;
import io.seckill.db.local.Ports;
import io.seckill.server.node.Node;
import io.seckill.server.platform.Settings;
import io.seckill.server.web.Route;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Lends a command a home's services or server, starting for that while whatever is not running. */
final class HomeNode {
    private HomeNode() {}

    /** Calls {@code work} with the variables that name the home's running services. */
    static <T> T withServices(Path home, Function<Map<String, String>, T> work) {
        if (Files.exists(EnvFile.in(home))) {
            Map<String, String> variables = EnvFile.read(EnvFile.in(home));
            // A run that was killed leaves its local.env behind.
            if (listens(variables, "SECKILL_MYSQL_URL")) {
                return work.apply(variables);
            }
        }
        if (!LocalServices.isHome(home)) {
            throw new CommandFailure(home + " holds no Seckill data. Start with " + Shell.launcher()
                    + " up, or name a home with --home.");
        }
        try (LocalServices services = LocalServices.startUnannounced(home)) {
            return work.apply(services.environment());
        }
    }

    /** Calls {@code work} with the address of a node of the home, and the home's variables. */
    static <T> T withServer(Path home, BiFunction<URI, Map<String, String>, T> work) {
        return withServices(home, variables -> {
            if (listens(variables, "SECKILL_URL")) {
                return work.apply(URI.create(variables.getOrDefault("SECKILL_URL", "")), variables);
            }
            Map<String, String> own = new HashMap<>(variables);
            own.put("SECKILL_HOST", "127.0.0.1");
            own.put("SECKILL_PORT", "0");
            own.put("SECKILL_WARM_UP_SECONDS", "0");
            Node node = start(home, own);
            try {
                return work.apply(ServeCommand.url(Settings.from(own), node.port()), variables);
            } finally {
                node.close();
            }
        });
    }

    /** Starts a node on a home's running services. What it is about to migrate is backed up first. */
    static Node start(Path home, Map<String, String> variables, Route... extra) {
        BackupCommand.beforeUpgrade(home, variables)
                .ifPresent(file -> System.err.println("This release changes the database. Its backup is " + file));
        return Node.start(Settings.from(variables), extra);
    }

    private static boolean listens(Map<String, String> variables, String urlName) {
        String url = variables.get(urlName);
        return url != null && Ports.isListening(URI.create(url).getPort());
    }
}
