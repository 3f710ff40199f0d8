package io.seckill.server.cli;

import io.seckill.db.MysqlUrl;
import io.seckill.db.backup.BackupException;
import io.seckill.db.backup.BackupFile;
import io.seckill.db.backup.Manifest;
import io.seckill.db.backup.Restore;
import io.seckill.db.local.EnvFile;
import io.seckill.db.local.HomeDraft;
import io.seckill.db.local.LocalServices;
import io.seckill.server.channel.Setup;
import io.seckill.server.platform.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "restore",
        description = {
            "Make a shop from a backup. It sells nothing and sends nothing until an owner reopens it.",
            "It fills the empty database that the environment names, or else a new or empty home."
        })
final class RestoreCommand implements Callable<Integer> {
    private static final String SECRET = "SECKILL_SECRET";

    /** What a home or {@code up} sets by itself. */
    private static final Set<String> OF_ANY_HOME = Set.of(
            SECRET,
            "SECKILL_ADMIN_PASSWORD",
            "SECKILL_TRIAL",
            "SECKILL_DEMO",
            Setup.DEMO_INBOX,
            "SECKILL_WARM_UP_SECONDS");

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    HomeOption home = new HomeOption();

    @Parameters(paramLabel = "FILE", description = "A file that backup wrote.")
    Path file = Path.of("");

    @Option(names = "--replace", description = "Also use a home that holds a shop, which is moved to a subfolder.")
    boolean replace;

    @Override
    public Integer call() {
        BackupFile backup = BackupFile.check(file);
        HomeOption.ownServices(spec)
                .ifPresentOrElse(settings -> intoDatabase(settings, backup), () -> intoHome(backup));
        say(
                "The shop sells nothing and sends nothing until an owner reopens it: in the console, under Settings, Backups.");
        return ExitCode.OK;
    }

    private void intoHome(BackupFile backup) {
        Path folder = home.path();
        LocalServices.requireUnused(folder);
        if (!replace && HomeDraft.isOccupied(folder, file.toAbsolutePath().normalize())) {
            throw new CommandFailure(folder + (LocalServices.isHome(folder) ? " already holds a shop" : " is not empty")
                    + ", so it is left alone. Name a new folder with --home, or add --replace.");
        }
        Manifest manifest = backup.manifest();
        HomeDraft.build(folder, manifest.settings(), url -> load(MysqlUrl.parse(url), backup))
                .ifPresent(aside -> say("What the home held before is in " + aside));
        Map<String, String> others = new TreeMap<>(manifest.settings());
        others.keySet().removeAll(OF_ANY_HOME);
        others.remove("SECKILL_SIGNUP", "open");
        if (!others.isEmpty()) {
            say("The old shop ran with further settings. Set those that you need; they are in "
                    + keep(folder, others, manifest));
        }
        say("Restored. Start it with " + startCommand(folder));
    }

    private static String startCommand(Path folder) {
        return folder.equals(Path.of(SystemdService.HOME))
                ? "systemctl start seckill"
                : Shell.launcher() + " up --home " + Shell.quote(folder.toString());
    }

    private void intoDatabase(Settings settings, BackupFile backup) {
        if (replace) {
            throw new CommandFailure("--replace needs --home. For a database of your own, name an empty one.");
        }
        Manifest manifest = backup.manifest();
        if (!settings.secrets().contains(manifest.settings().getOrDefault(SECRET, ""))) {
            throw new CommandFailure(
                    "The backup's keys open only with its own " + SECRET + ". Set that, and run this again. Its"
                            + " settings are now in " + keep(Path.of(""), manifest.settings(), manifest));
        }
        load(settings.mysql(), backup);
        say("Restored. Start the nodes; a SECKILL_NAMESPACE, if you set one, must be new.");
    }

    private void load(MysqlUrl url, BackupFile backup) {
        say("The file is whole. Loading the shop as of "
                + backup.manifest().takenAt().truncatedTo(ChronoUnit.SECONDS));
        List<String> foreign = Restore.into(url, backup);
        if (!foreign.isEmpty()) {
            say("These tables are not Seckill's, and were left out: " + Shell.printable(String.join(", ", foreign)));
        }
    }

    private static Path keep(Path folder, Map<String, String> settings, Manifest manifest) {
        Path kept =
                folder.toAbsolutePath().resolve("restored-" + manifest.takenAt().getEpochSecond() + ".env");
        try {
            EnvFile.write(kept, settings);
            return kept;
        } catch (IOException e) {
            throw new BackupException("Cannot write " + kept, e);
        }
    }

    private void say(String line) {
        spec.commandLine().getOut().println(line);
    }
}
