package io.seckill.model.simulation;

import com.fasterxml.jackson.databind.JsonMappingException;
import io.seckill.model.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The simulations that a home keeps, each in a folder of its own. */
public record History(Path home) {
    private static final String RESULT = "result.json";

    public Path root() {
        return home.resolve("simulations");
    }

    public Path folder(String id) {
        return root().resolve(id);
    }

    public Path result(String id) {
        return folder(id).resolve(RESULT);
    }

    public Path page(String id) {
        return folder(id).resolve("report.html");
    }

    /** Newest first. A result that cannot be read is left out, so that it does not hide the others. */
    public List<Simulation> list() {
        if (!Files.isDirectory(root())) {
            return List.of();
        }
        try (Stream<Path> folders = Files.list(root())) {
            return folders.flatMap(folder -> readable(folder.resolve(RESULT)))
                    .sorted(Comparator.comparing(Simulation::startedAt).reversed())
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Simulation read(Path file) throws IOException {
        Simulation simulation = Json.MAPPER.readValue(file.toFile(), Simulation.class);
        if (simulation == null
                || simulation.startedAt() == null
                || simulation.runs() == null
                || simulation.runs().isEmpty()) {
            throw new JsonMappingException(null, file + " is not the result of a simulation");
        }
        return simulation;
    }

    private static Stream<Simulation> readable(Path file) {
        try {
            return Stream.of(read(file));
        } catch (IOException e) {
            return Stream.empty();
        }
    }
}
