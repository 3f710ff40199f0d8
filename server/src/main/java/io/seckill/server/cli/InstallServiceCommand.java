package io.seckill.server.cli;

import io.seckill.db.local.LocalServices;
import io.seckill.server.acme.Domain;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "install-service",
        description = {
            "Run a live shop as a systemd service that starts at boot, or upgrade that service to this release.",
            "A shop that the home holds is moved to " + SystemdService.HOME + ". The SECKILL_ variables of the first"
                    + " run are kept in " + SystemdService.SETTINGS + "."
        })
final class InstallServiceCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    HomeOption home = new HomeOption();

    @Option(
            names = "--domain",
            paramLabel = "NAME",
            required = true,
            converter = DomainName.class,
            description = "The shop's name. " + DomainName.TERMS)
    Domain domain = new Domain("");

    @Option(
            names = "--root",
            paramLabel = "DIR",
            description = "Install under this folder, as for a machine's image, and start nothing.")
    Path root = SystemdService.THIS_MACHINE;

    @Override
    public Integer call() {
        SystemdService service = new SystemdService(root.toAbsolutePath().normalize());
        Map<String, String> settings = Main.settings(spec);
        LiveShop shop = new LiveShop(domain, home.path(), settings);
        boolean moves = movesHome(service.home());
        if (moves) {
            shop.requireNoDemo();
            LocalServices.prepareMove(home.path());
        }
        service.requireUsable();
        PrintWriter out = spec.commandLine().getOut();
        try {
            service.install(domain, settings);
            if (moves) {
                service.adopt(home.path());
                out.println("Moved the shop from " + home.path() + " to " + service.home());
            }
        } catch (IOException e) {
            throw new CommandFailure("Cannot install the service: " + e);
        }
        if (service.isOnThisMachine()) {
            out.println("Starting the service, which takes up to a minute. Its log: journalctl -fu seckill");
            service.start();
            out.printf("%n%s%n", LiveShop.guide(service.home()));
        }
        service.enable();
        out.println("The service seckill starts at boot. Its settings are in " + SystemdService.SETTINGS + ".");
        return ExitCode.OK;
    }

    /** Once the service has a shop, this command is an upgrade, and leaves the default home alone. */
    private boolean movesHome(Path serviceHome) {
        boolean named = spec.commandLine().getParseResult().hasMatchedOption("--home");
        if (home.path().equals(serviceHome)) {
            return false;
        } else if (!LocalServices.isHome(home.path())) {
            if (named) {
                throw new CommandFailure(home.path() + " holds no shop to move. Leave --home out for a new one.");
            }
            return false;
        } else if (named && Files.exists(serviceHome)) {
            throw new CommandFailure("The service already has a home. To replace it with " + home.path()
                    + ", stop the service and move " + serviceHome + " aside.");
        }
        return !Files.exists(serviceHome);
    }
}
