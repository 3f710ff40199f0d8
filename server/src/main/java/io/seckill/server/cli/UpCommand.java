package io.seckill.server.cli;

import io.seckill.db.local.EnvFile;
import io.seckill.db.local.LocalServices;
import io.seckill.db.local.Ports;
import io.seckill.model.client.AdminClient;
import io.seckill.server.acme.Certificates;
import io.seckill.server.acme.Domain;
import io.seckill.server.channel.Setup;
import io.seckill.server.node.Node;
import io.seckill.server.platform.Settings;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "up", description = "Run the local services and a server, until Ctrl-C.")
final class UpCommand implements Callable<Integer> {
    static final int MAX_PORT = 65_535;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    HomeOption home = new HomeOption();

    @Option(names = "--demo", description = "Add sample products, sales and a shopper, and print their sign-ins.")
    boolean demo;

    @Option(
            names = "--domain",
            paramLabel = "NAME",
            converter = DomainName.class,
            description = "Be a live shop at https://NAME, on ports 80 and 443. " + DomainName.TERMS)
    @Nullable
    Domain domain;

    @Option(
            names = "--port",
            paramLabel = "N",
            description =
                    "The server's port (default: SECKILL_PORT, or 8080; with --domain, 443). 0 takes any free one.")
    @Nullable
    Integer port;

    @Override
    public Integer call() throws InterruptedException {
        // They also go into local.env, so that a second node agrees with this one.
        Map<String, String> variables = Main.settings(spec);
        if (port != null) {
            if (port < 0 || port > MAX_PORT) {
                throw new ParameterException(spec.commandLine(), "--port must be from 0 to " + MAX_PORT);
            }
            variables.put("SECKILL_PORT", port.toString());
        }
        if (demo) {
            requireNoLiveShop();
            logOnlyTrouble();
        }
        LocalServices.requireUnused(home.path());
        return domain == null
                ? runLocally(variables)
                : runLive(new LiveShop(domain, home.path(), variables), variables);
    }

    private int runLive(LiveShop shop, Map<String, String> variables) throws InterruptedException {
        shop.requireNoDemo();
        shop.requireFreePorts();
        // With open sign-up, anyone could take a number that is not theirs, or make accounts without end.
        variables.putIfAbsent("SECKILL_SIGNUP", "verified");
        try (LocalServices services = startServices(variables)) {
            announce(services, shop.start(services, variables));
            System.out.printf("%n%s%nCtrl-C stops it all.%n", LiveShop.guide(home.path()));
            return Main.runUntilStopped();
        }
    }

    private int runLocally(Map<String, String> variables) throws InterruptedException {
        addLocalDefaults(variables);
        requireFreePort(variables);
        try (LocalServices services = startServices(variables)) {
            Settings settings = Settings.from(variables);
            Node node = HomeNode.start(home.path(), variables);
            services.closeFirst(node);

            URI url = ServeCommand.url(settings, node.port());
            String guide = demo ? seedDemo(node, url, services) : plainGuide(url);
            variables.put("SECKILL_HOST", settings.host());
            variables.put("SECKILL_PORT", Integer.toString(node.port()));
            variables.put("SECKILL_URL", url.toString());
            announce(services, variables);
            System.out.printf("%nSeckill is ready at %s%n%n%s%nCtrl-C stops it all.%n", url, guide);
            return Main.runUntilStopped();
        }
    }

    /** Adds the services' own settings to {@code variables}. */
    private LocalServices startServices(Map<String, String> variables) {
        System.out.println("Starting MySQL, Redis and RabbitMQ in " + home.path());
        LocalServices services = LocalServices.startUnannounced(home.path());
        // The home's addresses and secrets win, since the shell may still hold those of another home.
        services.environment().forEach((name, value) -> {
            if (!name.equals("SECKILL_SIGNUP") || !variables.containsKey(name)) {
                variables.put(name, value);
            }
        });
        return services;
    }

    private static void announce(LocalServices services, Map<String, String> variables) {
        variables.values().removeIf(value -> !Shell.isPlain(value));
        services.announce(variables);
    }

    private void requireNoLiveShop() {
        if (domain != null) {
            throw new ParameterException(spec.commandLine(), "A live shop has no demo: give --domain or --demo");
        }
        if (Certificates.areIn(home.path())) {
            throw new CommandFailure(home.path() + " holds a live shop. Give the demo another folder with --home.");
        }
    }

    /** Keeps the demo's sign-ins on the screen. A logger reads its level once, so this comes before any is made. */
    private static void logOnlyTrouble() {
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.io.seckill", "warn");
    }

    private void addLocalDefaults(Map<String, String> variables) {
        for (String name : List.of("SECKILL_TLS_CERT", "SECKILL_ADMIN_PORT")) {
            if (variables.containsKey(name)) {
                throw new CommandFailure(name + " needs " + Shell.launcher()
                        + " serve: without --domain, up serves plain HTTP on one port.");
            }
        }
        // Half a server's, since somebody is waiting at the terminal.
        variables.putIfAbsent("SECKILL_WARM_UP_SECONDS", "5");
        if (!variables.containsKey("SECKILL_HOST") && !variables.containsKey("SECKILL_TRUSTED_PROXIES")) {
            variables.putIfAbsent("SECKILL_TRIAL", "true");
        }
        if (demo) {
            variables.put("SECKILL_DEMO", "true");
            variables.put(Setup.DEMO_INBOX, "true");
        }
    }

    /** The node would find out too, but only after the services have taken seconds to start. */
    private static void requireFreePort(Map<String, String> variables) {
        String port = variables.getOrDefault("SECKILL_PORT", "8080");
        if (!variables.containsKey("SECKILL_HOST")
                && port.matches("\\d{1,5}")
                && Integer.parseInt(port) <= MAX_PORT
                && Ports.isListening(Integer.parseInt(port))) {
            throw new CommandFailure("Port " + port + " is already in use. Choose another with --port.");
        }
    }

    private String seedDemo(Node node, URI url, LocalServices services) {
        AdminClient admin = Admin.signIn(url, services.environment());
        Demo sales = Demo.renew(admin);
        admin.signOut();
        String shopperPassword = services.password(Demo.SHOPPER);
        // Not through the API, where sign-up may be closed and a changed password could not be put back.
        node.provideShopper(Demo.SHOPPER_PHONE, shopperPassword);
        String adminPassword = Settings.from(services.environment()).required("SECKILL_ADMIN_PASSWORD");
        return sales.guide(url, adminPassword, shopperPassword, consoleCommand());
    }

    private String plainGuide(URI url) {
        return """
                  Storefront  %s/
                  Admin       admin, with the SECKILL_ADMIN_PASSWORD in %s
                  Console     %s
                """.formatted(url, EnvFile.in(home.path()), consoleCommand());
    }

    private String consoleCommand() {
        String command = Shell.launcher() + " console";
        return spec.commandLine().getParseResult().hasMatchedOption("--home")
                ? command + " --home " + Shell.quote(home.path().toString())
                : command;
    }
}
