package io.seckill.sim.admin;

import io.seckill.model.client.AdminClient;
import io.seckill.model.client.ApiException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A server, and the variables that sign in to it. */
public final class Address {
    private final URI server;
    private final Map<String, String> variables;

    private Address(URI server, Map<String, String> variables) {
        this.server = server;
        this.variables = variables;
    }

    /** The server at {@code url}, or with none the one that runs in {@code home}. A home's password stays with it. */
    public static Address of(@Nullable String url, Path home, Map<String, String> environment) {
        if (url != null) {
            return new Address(parse(url), environment);
        }
        Map<String, String> local = readLocalSettings(home.resolve("local.env"));
        String localUrl = local.get("SECKILL_URL");
        if (localUrl == null) {
            throw new SimulationException("No server is running in " + home
                    + ". Start one with `./seckill up`, or name another with --home or --url.");
        }
        return new Address(parse(localUrl), local);
    }

    public URI server() {
        return server;
    }

    /** Whether {@link #signIn} opens a session of its own, which should be ended afterwards. */
    boolean opensSession() {
        return token() == null;
    }

    AdminClient signIn() {
        String token = token();
        if (token != null) {
            return AdminClient.withToken(server, token.strip());
        }
        String password = variables.get("SECKILL_ADMIN_PASSWORD");
        if (password == null) {
            throw new SimulationException(
                    "Set SECKILL_API_KEY or SECKILL_ADMIN_PASSWORD to sign in to " + server + ".");
        }
        String user = variables.getOrDefault("SECKILL_ADMIN_USER", "admin");
        try {
            return AdminClient.signIn(server, user, password);
        } catch (ApiException refused) {
            throw new SimulationException("Cannot sign in to " + server + " as " + user + ": " + refused.getMessage());
        }
    }

    private @Nullable String token() {
        return variables.getOrDefault("SECKILL_ADMIN_TOKEN", variables.get("SECKILL_API_KEY"));
    }

    private static URI parse(String url) {
        try {
            URI uri = new URI(url);
            if (uri.getHost() != null
                    && Set.of("http", "https").contains(String.valueOf(uri.getScheme()))
                    && uri.getUserInfo() == null
                    && uri.getPort() <= 0xffff
                    && uri.getPath().length() <= 1) {
                return new URI(uri.getScheme(), null, uri.getHost(), uri.getPort(), null, null, null);
            }
        } catch (URISyntaxException e) {
            // Refused below, with every other address that will not do.
        }
        throw new SimulationException("--url must look like https://shop.example.com, with no path and no password.");
    }

    private static Map<String, String> readLocalSettings(Path file) {
        Map<String, String> settings = new HashMap<>();
        try {
            if (Files.exists(file)) {
                Files.readAllLines(file).stream()
                        .map(line -> line.split("=", 2))
                        .filter(pair -> pair.length == 2)
                        .forEach(pair -> settings.put(pair[0], pair[1]));
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + file, e);
        }
        return settings;
    }
}
