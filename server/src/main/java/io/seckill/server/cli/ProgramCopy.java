package io.seckill.server.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Lays the running server out as a release does, so that it needs neither the checkout nor its builder's libraries. */
final class ProgramCopy {
    private static final List<String> LAUNCHER = List.of("seckill", "scripts/install.sh", "scripts/release.sh");

    private ProgramCopy() {}

    static void into(Path folder) throws IOException {
        Path libraries = Files.createDirectories(folder.resolve("lib/server"));
        Files.createDirectories(folder.resolve("scripts"));
        for (String name : LAUNCHER) {
            Files.copy(Path.of(System.getProperty("seckill.root", "."), name), folder.resolve(name));
        }
        String[] classPath = System.getProperty("java.class.path").split(File.pathSeparator);
        for (int i = 0; i < classPath.length; i++) {
            Path entry = Path.of(classPath[i]);
            Path namesake = libraries.resolve(entry.getFileName());
            if (Files.isDirectory(entry)) {
                pack(entry, libraries.resolve("classes-" + i + ".jar"));
            } else {
                Files.copy(entry, Files.exists(namesake) ? libraries.resolve(i + "-" + entry.getFileName()) : namesake);
            }
        }
        // The service's user must be able to read it, whatever root's umask.
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                boolean entered = Files.isDirectory(file) || file.equals(folder.resolve("seckill"));
                Files.setPosixFilePermissions(
                        file, PosixFilePermissions.fromString(entered ? "rwxr-xr-x" : "rw-r--r--"));
            }
        }
    }

    /** Only a checkout has folders of classes, and it has a JDK. */
    private static void pack(Path classes, Path jar) throws IOException {
        ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
        if (tool.run(System.out, System.err, "--create", "--file", jar.toString(), "-C", classes.toString(), ".")
                != 0) {
            throw new IOException("could not pack " + classes);
        }
    }
}
