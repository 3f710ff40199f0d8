package io.seckill.db.local;

import io.seckill.db.Disk;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** RabbitMQ, with an Erlang port mapper of its own so that it meets no other node on the machine. */
final class RabbitMq implements Recipe {
    /** The broker's own default. */
    private static final String USUAL_DISK_RESERVE = "50MB";

    private static final String MORE_THAN_ANY_DISK = "1000000000GB";
    private static final int MAX_CONTROL_SECONDS = 60;

    private final Home home;
    private final Path script;
    private final Path erl;
    private final Path epmd;
    private final int port;
    private final int distributionPort;
    private final int mapperPort;
    private final String password;

    RabbitMq(Home home, Programs programs) throws IOException {
        this.home = home;
        followMove(home);
        Path installed = programs.choose(home, name(), "rabbitmq-server");
        // What Debian puts on the PATH is a wrapper that switches to the system's rabbitmq user.
        script = Stream.of("../lib/rabbitmq/bin/rabbitmq-server", "../lib/rabbitmq/sbin/rabbitmq-server")
                .map(path -> installed.resolveSibling(path).normalize())
                .filter(Files::isExecutable)
                .findFirst()
                .orElse(installed);
        erl = programs.beside(installed, "erl");
        epmd = programs.beside(installed, "epmd");
        port = home.port("rabbitmq.port");
        distributionPort = home.port("rabbitmq.distribution.port");
        mapperPort = home.port("epmd.port");
        password = home.secret("rabbitmq.password", 16);
    }

    /** The broker's queues name their folder, and never open in another. They hold only copies of what Redis has. */
    static void followMove(Home home) throws IOException {
        String here = home.root().toString();
        if (!home.recall("rabbitmq.home").orElse(here).equals(here)) {
            Disk.delete(home.root().resolve("rabbitmq/data"));
        }
        home.remember("rabbitmq.home", here);
    }

    int port() {
        return port;
    }

    String url() {
        return "amqp://seckill:" + password + "@" + Ports.LOOPBACK + ":" + port + "/%2F";
    }

    @Override
    public String name() {
        return "rabbitmq";
    }

    @Override
    public ProcessBuilder prepare() throws IOException {
        Path folder = home.folder(name());
        Disk.replace(folder.resolve("rabbitmq.conf"), """
                listeners.tcp.1 = %s:%d
                default_user = seckill
                default_pass = %s
                log.file = false
                log.console = true
                log.console.use_colors = off
                log.console.level = warning
                """.formatted(Ports.LOOPBACK, port, password));
        Disk.replace(folder.resolve("enabled_plugins"), "[].\n");
        Disk.replace(folder.resolve("rabbitmq-env.conf"), "");

        Path plainFolder = plainNameOf(folder);
        ProcessBuilder builder = new ProcessBuilder(script.toString());
        Map<String, String> env = builder.environment();
        env.keySet().removeIf(key -> key.startsWith("RABBITMQ_") || key.startsWith("ERL_"));
        env.remove("NOTIFY_SOCKET");
        env.merge("PATH", String.valueOf(erl.getParent()), (rest, first) -> first + File.pathSeparator + rest);
        env.put("HOME", folder.toString());
        // Makes the script exec the Erlang VM instead of forking it, so our child is the broker itself.
        env.put("RUNNING_UNDER_SYSTEMD", "true");
        env.put("ERL_EPMD_PORT", Integer.toString(mapperPort));
        env.put("ERL_EPMD_ADDRESS", Ports.LOOPBACK);
        env.put("ERL_AFLAGS", "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}");
        env.put("ERL_CRASH_DUMP_SECONDS", "0");
        env.put("RABBITMQ_NODENAME", "seckill@localhost");
        env.put("RABBITMQ_DIST_PORT", Integer.toString(distributionPort));
        // Idle schedulers would otherwise spin, on cores that the server needs.
        env.put("RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS", "+sbwt none +sbwtdcpu none +sbwtdio none");
        Map.of(
                        "CONF_ENV_FILE", "rabbitmq-env.conf",
                        "CONFIG_FILE", "rabbitmq.conf",
                        "CONFIG_FILES", "conf.d",
                        "ADVANCED_CONFIG_FILE", "advanced.config",
                        "ENABLED_PLUGINS_FILE", "enabled_plugins",
                        "MNESIA_BASE", "data",
                        "LOG_BASE", "log",
                        "PID_FILE", "server.pid")
                .forEach((key, file) ->
                        env.put("RABBITMQ_" + key, plainFolder.resolve(file).toString()));
        return builder;
    }

    /**
     * The broker puts its paths into shell commands and wildcards as they are, and hangs at an apostrophe. It runs in
     * its folder, for which Linux has a second, harmless name.
     */
    private static Path plainNameOf(Path folder) {
        if (folder.toString().matches("[\\p{L}\\p{N} _./@+-]+")) {
            return folder;
        }
        Path workingFolder = Path.of("/proc/self/cwd");
        if (!Files.exists(workingFolder)) {
            throw new LocalServicesException("RabbitMQ cannot work in " + folder
                    + ". Choose a home with no punctuation but . _ - + and @ in its path.");
        }
        return workingFolder;
    }

    /** The broker compares the free space with its new reserve at once. */
    void setDiskAlarm(boolean raised) throws IOException, InterruptedException {
        Path log = home.log(name());
        ProcessBuilder control = prepare()
                .directory(home.folder(name()).toFile())
                .command(
                        script.resolveSibling("rabbitmqctl").toString(),
                        "set_disk_free_limit",
                        raised ? MORE_THAN_ANY_DISK : USUAL_DISK_RESERVE);
        Process process = Child.launch(control, log);
        try {
            if (!process.waitFor(MAX_CONTROL_SECONDS, TimeUnit.SECONDS) || process.exitValue() != 0) {
                throw Child.failure("rabbitmqctl could not set the disk alarm", log);
            }
        } finally {
            process.destroyForcibly();
        }
    }

    /** The broker opens its listener last, and answers the protocol header with a method frame on channel 0. */
    @Override
    public boolean answers() {
        return Ports.replies(port, "AMQP\0\0\11\1", "\1\0\0");
    }

    /** The port mapper, which must be up before the broker. */
    Recipe portMapper() {
        return new Recipe() {
            @Override
            public String name() {
                return "epmd";
            }

            @Override
            public ProcessBuilder prepare() {
                return new ProcessBuilder(
                        epmd.toString(), "-port", Integer.toString(mapperPort), "-address", Ports.LOOPBACK);
            }

            // Asks for the list of names, which starts with the mapper's own port as four bytes.
            @Override
            public boolean answers() {
                return Ports.replies(mapperPort, "\0\1n", "\0\0");
            }
        };
    }
}
