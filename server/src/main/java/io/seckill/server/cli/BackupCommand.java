package io.seckill.server.cli;

import io.seckill.db.MysqlUrl;
import io.seckill.db.backup.Backup;
import io.seckill.db.backup.Manifest;
import io.seckill.db.local.HomeDatabase;
import io.seckill.db.local.LocalServices;
import io.seckill.server.backup.Shelf;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "backup",
        description = {
            "Write the shop to one file: its ledger, pictures and secrets.",
            "It works on the services that the environment names, or else on a home, running or not."
        })
final class BackupCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    HomeOption home = new HomeOption();

    @Parameters(paramLabel = "FILE", description = "The file to write. An earlier backup of that name is replaced.")
    Path file = Path.of("");

    @Override
    public Integer call() {
        Manifest written = HomeOption.ownServices(spec)
                .map(settings -> Backup.write(settings.mysql(), settings.variables(), file))
                .orElseGet(this::backUpHome);
        spec.commandLine()
                .getOut()
                .printf(
                        "Wrote the shop as of %s to %s (%,d KB).%nIt holds the shop's secrets. Keep it private, on another machine.%n",
                        written.takenAt().truncatedTo(ChronoUnit.SECONDS),
                        file,
                        Math.ceilDiv(file.toFile().length(), 1024));
        return ExitCode.OK;
    }

    private Manifest backUpHome() {
        if (!LocalServices.isHome(home.path())) {
            throw new CommandFailure(home.path() + " holds no Seckill data. Name a home with --home.");
        }
        return HomeDatabase.with(home.path(), variables -> write(home.path(), variables, file));
    }

    /** Backs up a home whose services run, if a node of this release is about to migrate it. */
    static Optional<Path> beforeUpgrade(Path home, Map<String, String> variables) {
        return Backup.schemaToUpgrade(database(variables)).map(schema -> {
            // One for each schema, or a service that cannot start would fill the disk with its attempts.
            Shelf shelf = new Shelf(home.resolve("backups"), "before-upgrade-v" + schema);
            Path file = shelf.placeFor(Instant.now());
            write(home, variables, file);
            shelf.admit(file, 1);
            return file;
        });
    }

    private static Manifest write(Path home, Map<String, String> variables, Path file) {
        Map<String, String> settings = new HashMap<>(variables);
        if (LocalServices.hasPassword(home, Demo.SHOPPER)) {
            settings.put("SECKILL_DEMO", "true");
        }
        return Backup.write(database(variables), settings, file);
    }

    private static MysqlUrl database(Map<String, String> ofHome) {
        return MysqlUrl.parse(ofHome.getOrDefault("SECKILL_MYSQL_URL", ""));
    }
}
