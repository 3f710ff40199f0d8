package io.seckill.db.local;

import io.seckill.db.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Gives a home a new database, which is built aside and moved in only once it is whole. */
public final class HomeDraft {
    private static final String DRAFT = "restoring";

    /** The first makes a folder a home, so it is the first to go and the last to come. */
    private static final List<String> SHOP = List.of(Home.MEMORY_FILE, "local.env", "mysql", "redis", "rabbitmq");

    private static final Set<String> HARMLESS = Set.of(DRAFT, "run", "logs", "backups", "lost+found");

    private HomeDraft() {}

    /** Whether the folder holds a shop, or files other than {@code expected} that are no home's. */
    public static boolean isOccupied(Path folder, Path expected) {
        try {
            if (LocalServices.isHome(folder)) {
                // Both engines keep each table in a file, and services that no node has used have none.
                return list(folder.resolve("mysql/data/seckill")).stream()
                        .anyMatch(file -> file.toString().endsWith(".ibd"));
            }
            return list(folder).stream()
                    .anyMatch(file -> !HARMLESS.contains(file.getFileName().toString()) && !file.equals(expected));
        } catch (IOException e) {
            throw LocalServices.explain(folder, e);
        }
    }

    /**
     * Calls {@code fill} with the URL of an empty database. If it throws, the folder is as it was. Otherwise the home has
     * that database and the secrets among the variables, and what it had before is in the subfolder that is returned.
     */
    public static Optional<Path> build(Path folder, Map<String, String> variables, Consumer<String> fill) {
        List<Path> made = Stream.of(folder, folder.resolve("run"))
                .filter(Files::notExists)
                .toList();
        try (Home home = Home.open(folder)) {
            Path draft = home.root().resolve(DRAFT);
            Runnable undo = () -> Stream.concat(Stream.of(draft), made.stream()).forEach(Disk::delete);
            try {
                HomeDatabase.requireOwner(home);
                prepare(draft, variables, undo, fill);
            } catch (IOException | RuntimeException e) {
                undo.run();
                throw e;
            }
            LocalServices.endLeftovers(home);
            Optional<Path> aside = setAside(home.root());
            for (String name : List.of("mysql", Home.MEMORY_FILE)) {
                Files.move(draft.resolve(name), home.root().resolve(name));
            }
            Disk.delete(draft);
            return aside;
        } catch (IOException e) {
            throw LocalServices.explain(folder, e);
        }
    }

    private static void prepare(Path folder, Map<String, String> variables, Runnable undo, Consumer<String> fill)
            throws IOException {
        try (Home killed = Home.open(folder)) {
            LocalServices.endLeftovers(killed);
        }
        Disk.delete(folder);
        try (Home draft = Home.open(folder)) {
            draft.adoptShopSecrets(variables);
            HomeDatabase.alone(draft, undo, own -> {
                fill.accept(own.getOrDefault("SECKILL_MYSQL_URL", ""));
                return own;
            });
        }
    }

    private static Optional<Path> setAside(Path root) throws IOException {
        List<Path> old = SHOP.stream().map(root::resolve).filter(Files::exists).toList();
        if (old.isEmpty()) {
            return Optional.empty();
        }
        Path aside = Files.createTempDirectory(root, "replaced-");
        for (Path part : old) {
            Files.move(part, aside.resolve(part.getFileName()));
        }
        return Optional.of(aside);
    }

    private static List<Path> list(Path folder) throws IOException {
        if (Files.notExists(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
