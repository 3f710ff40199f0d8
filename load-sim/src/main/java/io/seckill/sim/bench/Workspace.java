package io.seckill.sim.bench;

import io.seckill.db.Disk;
import io.seckill.db.local.LocalServices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A scenario's folder and the services in it. It can grow to gigabytes, so it is deleted even after Ctrl-C. */
final class Workspace implements AutoCloseable {
    private final Path folder;
    private @Nullable LocalServices services;

    Workspace(Path parent) throws IOException {
        folder = Files.createTempDirectory(Files.createDirectories(parent.toAbsolutePath()), "bench-");
        Runtime.getRuntime().addShutdownHook(new Thread(this::close, "bench-exit"));
    }

    Path folder() {
        return folder;
    }

    Path nodeLog() {
        return folder.resolve("node.log");
    }

    synchronized LocalServices startServices() {
        services = LocalServices.start(folder.resolve("home"));
        return services;
    }

    @Override
    public synchronized void close() {
        if (services != null) {
            services.close();
        }
        Disk.delete(folder);
    }
}
