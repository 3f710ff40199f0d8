package io.seckill.db.local;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;

/** Lends a command a home's MySQL, with no need for Redis or RabbitMQ. Every failure is a {@link LocalServicesException}. */
public final class HomeDatabase {
    private HomeDatabase() {}

    /** Calls {@code work} with the home's variables. A MySQL that is not running is started for that while. */
    public static <T> T with(Path folder, Function<Map<String, String>, T> work) {
        Path announced = EnvFile.in(folder);
        try {
            Home home;
            try {
                home = Home.open(folder);
            } catch (LocalServicesException inUse) {
                if (!Files.exists(announced)) {
                    throw inUse;
                }
                return work.apply(EnvFile.read(announced));
            }
            try (home) {
                // A node may still be using the services of a run that was killed.
                return Files.exists(announced)
                                && new PidFile(home, "mysql").leftover().isPresent()
                        ? work.apply(EnvFile.read(announced))
                        : alone(home, () -> {}, work);
            }
        } catch (IOException e) {
            throw LocalServices.explain(folder, e);
        }
    }

    /** {@code atSignal} runs after MySQL has been stopped because the JVM is told to end. */
    static <T> T alone(Home home, Runnable atSignal, Function<Map<String, String>, T> work) throws IOException {
        requireOwner(home);
        LocalServices.endLeftovers(home);
        Programs programs = new Programs(System.getenv());
        MySql mysql = new MySql(home, programs);
        Child server = new Child(home, mysql, programs.ownProcessGroup());
        Map<String, String> variables = home.shopSecrets();
        variables.put("SECKILL_MYSQL_URL", mysql.url());
        Thread exitHook = new Thread(() -> {
            stop(home, server);
            atSignal.run();
        });
        Runtime.getRuntime().addShutdownHook(exitHook);
        try {
            LocalServices.attempt(home, server::start);
            return work.apply(variables);
        } finally {
            stop(home, server);
            LocalServices.forget(exitHook);
        }
    }

    private static void stop(Home home, Child server) {
        server.retire();
        LocalServices.attempt(home, () -> server.stop(true));
    }

    /** MySQL would leave files that the home's own user cannot open. */
    static void requireOwner(Home home) throws IOException {
        String owner = Files.getOwner(home.root()).getName();
        if (System.getProperty("user.name").equals("root") && !owner.equals("root")) {
            throw new LocalServicesException("The home " + home.root() + " belongs to " + owner
                    + ". Run this as that user: sudo -u " + owner + " ...");
        }
    }
}
