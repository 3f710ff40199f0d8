package io.seckill.server.cli;

import io.seckill.db.local.EnvFile;
import io.seckill.db.local.LocalServices;
import io.seckill.db.local.Ports;
import io.seckill.server.acme.Certificates;
import io.seckill.server.acme.Domain;
import io.seckill.server.acme.VerificationFiles;
import io.seckill.server.channel.Setup;
import io.seckill.server.node.Node;
import io.seckill.server.platform.Settings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What {@code --domain} makes of a home: HTTPS for the public, and the admin API on loopback alone. */
final class LiveShop {
    private static final String PORT = "SECKILL_PORT";
    private static final String ADMIN_PORT = "SECKILL_ADMIN_PORT";
    private static final String PUBLIC_URL = "SECKILL_PUBLIC_URL";
    private static final String LOOPBACK = "127.0.0.1";
    private static final int HTTPS = 443;

    private final Domain domain;
    private final Path home;
    private final String host;
    private final int httpsPort;
    private final int httpPort;
    private final int adminPort;
    private final String publicUrl;

    /** Refuses the variables that a live shop cannot have. It starts nothing. */
    LiveShop(Domain domain, Path home, Map<String, String> chosen) {
        this.domain = domain;
        this.home = home;
        for (String name : List.of("SECKILL_DEMO", Setup.DEMO_INBOX, "SECKILL_TRIAL")) {
            if (!chosen.getOrDefault(name, "false").equals("false")) {
                throw new CommandFailure(name + " is for trying Seckill out, not for a live shop. Unset it.");
            }
        }
        for (String name : List.of("SECKILL_TLS_CERT", "SECKILL_TLS_KEY", "SECKILL_ADMIN_HOST")) {
            if (chosen.containsKey(name)) {
                throw new CommandFailure(name + " needs " + Shell.launcher()
                        + " serve: --domain gets its own certificate, and keeps the admin API on this machine.");
            }
        }
        host = chosen.getOrDefault("SECKILL_HOST", "0.0.0.0");
        httpsPort = port(chosen, PORT, HTTPS);
        httpPort = port(chosen, Certificates.HTTP_PORT, 80);
        adminPort = port(chosen, ADMIN_PORT, 8080);
        if (Stream.of(httpsPort, httpPort, adminPort).distinct().count() < 3) {
            throw new CommandFailure(
                    "The ports for HTTPS (%d), HTTP (%d) and the admin API (%d) must differ: set %s, %s or %s."
                            .formatted(httpsPort, httpPort, adminPort, PORT, Certificates.HTTP_PORT, ADMIN_PORT));
        }
        // Behind a forwarded port, the public one is not ours.
        String origin = "https://" + domain;
        publicUrl = chosen.getOrDefault(PUBLIC_URL, httpsPort == HTTPS ? origin : origin + ":" + httpsPort);
        if (!publicUrl.startsWith(origin)
                || !publicUrl.substring(origin.length()).matches("(:\\d+)?/?")) {
            throw new CommandFailure(PUBLIC_URL + " is " + publicUrl + ", but this shop is " + origin + ". Unset it.");
        }
    }

    private static int port(Map<String, String> chosen, String name, int usual) {
        String text = chosen.getOrDefault(name, Integer.toString(usual));
        if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > UpCommand.MAX_PORT) {
            throw new CommandFailure(name + " must be a port from 0 to " + UpCommand.MAX_PORT + ", not " + text);
        }
        return Integer.parseInt(text) == 0 ? Ports.free() : Integer.parseInt(text);
    }

    /** The demo's payments are in the books for good, so such a home cannot be cleaned. */
    void requireNoDemo() {
        if (LocalServices.hasPassword(home, Demo.SHOPPER)) {
            throw new CommandFailure(home + " holds the demo's products, shopper and pretend payments. Give a live shop"
                    + " a folder of its own with --home, or delete this one.");
        }
    }

    void requireFreePorts() {
        requireFree(host, httpsPort, PORT);
        requireFree(host, httpPort, Certificates.HTTP_PORT);
        requireFree(LOOPBACK, adminPort, ADMIN_PORT);
    }

    private static void requireFree(String host, int port, String variable) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(host, port));
        } catch (IOException e) {
            String reason = String.valueOf(e.getMessage());
            String remedy = "Check SECKILL_HOST and " + variable + ".";
            if (reason.contains("in use")) {
                remedy = "Stop the program that has the port (sudo ss -ltnp shows it), or set " + variable + ".";
            } else if (reason.contains("denied")) {
                remedy = "Only root may open a port below 1024: use sudo, or " + Shell.launcher() + " install-service.";
            }
            throw new CommandFailure("Cannot listen on port " + port + " of " + host + ": " + reason + ". " + remedy);
        }
    }

    /** Gives the variables for local.env, in which a program on this machine finds only the admin port. */
    Map<String, String> start(LocalServices services, Map<String, String> variables) {
        Map<String, String> own = new HashMap<>(variables);
        own.put("SECKILL_HOST", host);
        own.put(PORT, Integer.toString(httpsPort));
        own.put(Certificates.HTTP_PORT, Integer.toString(httpPort));
        own.put(ADMIN_PORT, Integer.toString(adminPort));
        own.put("SECKILL_ADMIN_PLAIN", "true");
        own.put(PUBLIC_URL, publicUrl);
        own.putIfAbsent("SECKILL_BACKUP_DIR", home.resolve("backups").toString());
        VerificationFiles files = VerificationFiles.of(home);
        Certificates certificates = new Certificates(domain, home, Settings.from(own), files);
        services.closeFirst(certificates);
        own.put("SECKILL_TLS_CERT", certificates.file().toString());
        own.put("SECKILL_TLS_KEY", certificates.file().toString());
        Node node = HomeNode.start(home, own, files.routes());
        services.closeFirst(node);
        certificates.keepRenewed(node.troubles(), InstantSource.system());

        Map<String, String> local = new HashMap<>(variables);
        local.remove(ADMIN_PORT);
        local.put("SECKILL_HOST", LOOPBACK);
        local.put(PORT, Integer.toString(adminPort));
        local.put("SECKILL_URL", "http://" + LOOPBACK + ":" + adminPort);
        local.put(PUBLIC_URL, publicUrl);
        return local;
    }

    /** Where the running shop of a home is, and how staff get in. */
    static String guide(Path home) {
        Map<String, String> local = EnvFile.read(EnvFile.in(home));
        String url = local.getOrDefault(PUBLIC_URL, "");
        return """
                Seckill is ready at %1$s

                  Admin    admin, with the SECKILL_ADMIN_PASSWORD in %2$s
                  Console  Only this machine reaches the admin API. On your own computer, run
                             ssh -N -L %3$s:127.0.0.1:%3$s USER@%4$s
                           and give the console the server http://127.0.0.1:%3$s
                """.formatted(
                        url, EnvFile.in(home), local.get(PORT), URI.create(url).getHost());
    }
}
