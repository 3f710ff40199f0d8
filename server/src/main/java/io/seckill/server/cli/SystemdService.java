package io.seckill.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.seckill.db.Disk;
import io.seckill.server.acme.Domain;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The service {@code seckill} of the system whose files are under {@code root}. */
record SystemdService(Path root) {
    static final Path THIS_MACHINE = Path.of("/");
    static final String HOME = "/var/lib/seckill";
    static final String SETTINGS = "/etc/seckill/shop.env";
    private static final String PROGRAM = "/usr/local/lib/seckill";
    private static final String UNIT = "/etc/systemd/system/seckill.service";
    private static final String USER = "/etc/sysusers.d/seckill.conf";

    boolean isOnThisMachine() {
        return root.equals(THIS_MACHINE);
    }

    Path home() {
        return file(HOME);
    }

    void requireUsable() {
        if (!isOnThisMachine()) {
            return;
        }
        if (!Files.isDirectory(file("/run/systemd/system"))) {
            throw new CommandFailure("This machine does not run systemd. Have its own service manager run "
                    + Shell.launcher() + " up --domain NAME.");
        }
        if (!Files.isWritable(file("/etc"))) {
            throw new CommandFailure("Only root may install a service. Run this command with sudo.");
        }
        if (Stream.of("/home", "/root").anyMatch(javaHome()::startsWith)) {
            throw new CommandFailure("The service cannot use the Java in " + javaHome()
                    + ", since it sees nobody's home. Install Java for the whole machine.");
        }
    }

    /** A running service is stopped only once all that replaces it has been written. */
    void install(Domain domain, Map<String, String> settings) throws IOException {
        Path draft = file(PROGRAM + ".new");
        run("rm", "-rf", draft.toString());
        ProgramCopy.into(draft);
        write(USER, "u seckill - \"Seckill shop\" " + HOME + "\n", "rw-r--r--");
        run("systemd-sysusers", "--root=" + root, file(USER).toString());
        write("/etc/logrotate.d/seckill", resource("seckill.logrotate"), "rw-r--r--");
        if (!Files.exists(file(SETTINGS))) {
            write(SETTINGS, environmentFile(settings), "rw-------");
        }

        if (isOnThisMachine() && Files.exists(file(UNIT))) {
            run("systemctl", "stop", "seckill");
        }
        run("rm", "-rf", file(PROGRAM).toString());
        Files.move(draft, file(PROGRAM));
        Path link = file("/usr/local/bin/seckill");
        Files.createDirectories(link.getParent());
        Files.deleteIfExists(link);
        Files.createSymbolicLink(link, Path.of(PROGRAM, "seckill"));
        String unit = resource("seckill.service")
                .replace("@DOMAIN@", domain.name())
                .replace("@JAVA_HOME@", javaHome().toString());
        write(UNIT, unit, "rw-r--r--");
    }

    /** It is moved and not copied, since two copies of a shop would both call its payment providers. */
    void adopt(Path home) throws IOException {
        Files.createDirectories(home().getParent());
        // Unlike Files.move, this takes a folder to another file system.
        run("mv", "-T", home.toRealPath().toString(), home().toString());
    }

    /** Returns once the shop sells. */
    void start() {
        run("systemctl", "daemon-reload");
        try {
            run("systemctl", "start", "seckill");
        } catch (CommandFailure e) {
            // Left alone, it would ask for a certificate again and again, until the authority refused to listen.
            run("systemctl", "stop", "seckill");
            throw new CommandFailure("The shop did not start. Mend the cause, and run this command again.\n"
                    + run("journalctl", "--identifier=seckill", "--lines=10", "--output=cat", "--no-pager"));
        }
    }

    void enable() {
        run("systemctl", "--root=" + root, "enable", "seckill");
    }

    private static String environmentFile(Map<String, String> settings) {
        return settings.entrySet().stream()
                .map(setting ->
                        setting.getKey() + "=\"" + setting.getValue().replaceAll("[\\\\\"$`]", "\\\\$0") + "\"\n")
                .collect(Collectors.joining(
                        "",
                        "# \"seckill reference settings\" lists them. After a change: systemctl restart seckill\n",
                        ""));
    }

    private static Path javaHome() {
        return Path.of(System.getProperty("java.home"));
    }

    private Path file(String absolutePath) {
        return root.resolve(absolutePath.substring(1));
    }

    private void write(String absolutePath, String text, String permissions) throws IOException {
        Path file = file(absolutePath);
        Files.createDirectories(file.getParent());
        Disk.replace(file, text);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(permissions));
    }

    private static String resource(String name) throws IOException {
        try (InputStream text = requireNonNull(SystemdService.class.getResourceAsStream(name))) {
            return new String(text.readAllBytes(), UTF_8);
        }
    }

    private static String run(String... command) {
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            if (process.onExit().join().exitValue() != 0) {
                throw new CommandFailure(String.join(" ", command) + " failed: " + output);
            }
            return output;
        } catch (IOException e) {
            throw new CommandFailure(String.valueOf(e.getMessage()));
        }
    }
}
