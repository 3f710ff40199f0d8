package io.seckill.db.local;

import io.seckill.db.Disk;
import java.io.IOException;
import java.nio.file.Path;

/** Redis, with every write on disk before it is answered. */
final class Redis implements Recipe {
    private final Home home;
    private final Path server;
    private final int port;
    private final String password;

    Redis(Home home, Programs programs) throws IOException {
        this.home = home;
        server = programs.choose(home, name(), "redis-server");
        port = home.port("redis.port");
        password = home.secret("redis.password", 16);
    }

    String url() {
        return "redis://:" + password + "@" + Ports.LOOPBACK + ":" + port;
    }

    @Override
    public String name() {
        return "redis";
    }

    @Override
    public ProcessBuilder prepare() throws IOException {
        // A file rather than flags, which would show the password to every user of the machine.
        Path config = home.folder(name()).resolve("redis.conf");
        Disk.replace(config, """
                bind %s
                port %d
                requirepass %s
                appendonly yes
                appendfsync always
                auto-aof-rewrite-min-size 256mb
                save ""
                maxmemory-policy noeviction
                """.formatted(Ports.LOOPBACK, port, password));
        return new ProcessBuilder(server.toString(), "./" + config.getFileName());
    }

    @Override
    public boolean answers() {
        return Ports.replies(port, "AUTH " + password + "\r\nPING\r\n", "+OK\r\n+PONG");
    }
}
