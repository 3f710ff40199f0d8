package io.seckill.console.connect;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The server that {@code ./seckill up} runs from a home on this machine. */
record LocalHome(URI server, String adminPassword) {

    /** Empty while nothing runs there. */
    static Optional<LocalHome> read(Path home) throws IOException {
        Path file = home.resolve("local.env");
        if (!Files.isReadable(file)) {
            return Optional.empty();
        }
        List<String> lines = Files.readAllLines(file);
        return value(lines, "SECKILL_URL=")
                .flatMap(url -> value(lines, "SECKILL_ADMIN_PASSWORD=")
                        .map(password -> new LocalHome(URI.create(url), password)));
    }

    private static Optional<String> value(List<String> lines, String prefix) {
        return lines.stream()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .findFirst();
    }
}
