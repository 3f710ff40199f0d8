package io.seckill.db.local;

import io.seckill.db.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** A home's {@code local.env}: plain {@code KEY=value} lines. It is written once everything that it names is ready. */
public final class EnvFile {
    private EnvFile() {}

    public static Path in(Path home) {
        return home.resolve("local.env");
    }

    public static Map<String, String> read(Path file) {
        Map<String, String> settings = new LinkedHashMap<>();
        try {
            for (String line : Files.readAllLines(file)) {
                String[] pair = line.split("=", 2);
                if (pair.length == 2) {
                    settings.put(pair[0], pair[1]);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + file, e);
        }
        return settings;
    }

    /** Readable by its owner alone. */
    public static void write(Path file, Map<String, String> settings) throws IOException {
        Disk.replace(
                file,
                settings.entrySet().stream()
                        .map(setting -> setting.getKey() + "=" + setting.getValue() + "\n")
                        .collect(Collectors.joining()));
    }
}
