package io.seckill.db.local;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A private MySQL, Redis and RabbitMQ on loopback, with their data under one home folder. A service that dies is
 * started again on its port. All of them stop on {@link #close} or when the JVM exits.
 *
 * <p>Every failure is a {@link LocalServicesException}.
 */
public final class LocalServices implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LocalServices.class);
    private static final int WATCH_MILLIS = 100;

    private final Home home;
    private final Map<Service, Child> services = new EnumMap<>(Service.class);
    private final MySql mysql;
    private final RabbitMq rabbitMq;
    private final Child portMapper;
    private final Map<String, String> environment = new LinkedHashMap<>();
    private final Deque<AutoCloseable> dependants = new ArrayDeque<>();
    private final ExecutorService starters = Executors.newVirtualThreadPerTaskExecutor();
    private final Thread exitHook = new Thread(this::shutDown, "local-services-exit");
    private boolean closed;

    private LocalServices(Home home, Programs programs) throws IOException {
        this.home = home;
        mysql = new MySql(home, programs);
        Redis redis = new Redis(home, programs);
        rabbitMq = new RabbitMq(home, programs);
        List<String> prefix = programs.ownProcessGroup();
        services.put(Service.MYSQL, new Child(home, mysql, prefix));
        services.put(Service.REDIS, new Child(home, redis, prefix));
        services.put(Service.RABBITMQ, new Child(home, rabbitMq, prefix));
        portMapper = new Child(home, rabbitMq.portMapper(), prefix);
        environment.put("SECKILL_MYSQL_URL", mysql.url());
        environment.put("SECKILL_REDIS_URL", redis.url());
        environment.put("SECKILL_RABBITMQ_URL", rabbitMq.url());
        environment.putAll(home.shopSecrets());
        environment.put("SECKILL_SIGNUP", "open");
    }

    /** Starts the services, waits until they answer and writes {@code local.env}. */
    public static LocalServices start(Path home) {
        LocalServices services = startUnannounced(home);
        services.announce(Map.of());
        return services;
    }

    /** As {@link #start}, for a caller that has more to get ready before it calls {@link #announce}. */
    public static LocalServices startUnannounced(Path folder) {
        LocalServices services = claim(folder);
        try {
            Runtime.getRuntime().addShutdownHook(services.exitHook);
            services.startAll();
            return services;
        } catch (RuntimeException e) {
            services.close();
            throw e;
        }
    }

    /** Whether services have ever been started in this folder. */
    public static boolean isHome(Path folder) {
        return Files.exists(folder.resolve(Home.MEMORY_FILE));
    }

    /** Whether {@link #password} has ever been asked for this name. It takes no lock. */
    public static boolean hasPassword(Path folder, String name) {
        try {
            return Home.recall(folder.resolve(Home.MEMORY_FILE)).containsKey(name + ".password");
        } catch (IOException e) {
            throw explain(folder, e);
        }
    }

    /** Throws what {@link #start} would if the home is in use, and starts nothing. */
    public static void requireUnused(Path folder) {
        try {
            if (isHome(folder)) {
                Home.open(folder).close();
            }
        } catch (IOException e) {
            throw explain(folder, e);
        }
    }

    /** Has an unused home note where it is, since one from release 0.1.0 could not tell afterwards that it has moved. */
    public static void prepareMove(Path folder) {
        try (Home home = Home.open(folder)) {
            RabbitMq.followMove(home);
        } catch (IOException e) {
            throw explain(folder, e);
        }
    }

    private static LocalServices claim(Path folder) {
        try {
            Home home = Home.open(folder);
            try {
                Files.deleteIfExists(EnvFile.in(home.root()));
                endLeftovers(home);
                return new LocalServices(home, new Programs(System.getenv()));
            } catch (IOException | RuntimeException e) {
                home.close();
                throw e;
            }
        } catch (IOException e) {
            throw explain(folder, e);
        }
    }

    /** Runs before ports are chosen, since the leftovers hold the ones that the home prefers. */
    static void endLeftovers(Home home) {
        ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
        try {
            inParallel(
                    home,
                    threads,
                    Stream.of("mysql", "redis", "rabbitmq", "epmd").map(name -> () -> {
                        PidFile pidFile = new PidFile(home, name);
                        Optional<ProcessHandle> leftover = pidFile.leftover();
                        if (leftover.isPresent()) {
                            LOG.info("Stopping the {} that an earlier run left behind", name);
                            Child.end(leftover.get(), true);
                        }
                        pidFile.delete();
                    }));
        } finally {
            threads.shutdown();
        }
    }

    private void startAll() {
        Step broker = () -> {
            portMapper.start();
            child(Service.RABBITMQ).start();
        };
        inParallel(home, starters, Stream.of(broker, child(Service.MYSQL)::start, child(Service.REDIS)::start));
        starters.execute(this::watch);
    }

    private void watch() {
        try {
            while (true) {
                Thread.sleep(WATCH_MILLIS);
                children().forEach(Child::reviveIfDead);
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    /** All that a node needs to use these services. The secrets are the same at every start of a home. */
    public Map<String, String> environment() {
        return Collections.unmodifiableMap(environment);
    }

    /** Writes {@code local.env}: the {@link #environment}, with {@code additions} on top. */
    public synchronized void announce(Map<String, String> additions) {
        Map<String, String> all = new LinkedHashMap<>(environment);
        all.putAll(additions);
        if (!closed) {
            attempt(() -> EnvFile.write(EnvFile.in(home.root()), all));
        }
    }

    /** A password that is generated on first use and kept in the home. */
    public String password(String name) {
        try {
            return home.secret(name + ".password", 12);
        } catch (IOException e) {
            throw explain(home.root(), e);
        }
    }

    /** The service's present process. It changes when the service is started again. */
    public long pid(Service service) {
        return child(service).pid();
    }

    /** Shuts a service down in good order and holds it down until {@link #start(Service)}. */
    public void stop(Service service) {
        attempt(() -> child(service).stop(true));
    }

    /** Ends a service with SIGKILL, as a crash would, and holds it down until {@link #start(Service)}. */
    public void kill(Service service) {
        attempt(() -> child(service).stop(false));
    }

    /** Starts a service on its old port unless it is running, and returns once it answers. */
    public void start(Service service) {
        attempt(child(service)::start);
    }

    /** Has MySQL refuse every write, as a primary does in a switchover, or take them again. */
    public void setMysqlReadOnly(boolean readOnly) {
        mysql.setReadOnly(readOnly);
    }

    /** Raises or clears RabbitMQ's disk alarm, under which it reads nothing from a connection that publishes. */
    public void setRabbitMqAlarm(boolean raised) {
        attempt(() -> rabbitMq.setDiskAlarm(raised));
    }

    /** Has {@code dependant} closed before the services stop, also when a signal ends the JVM. */
    public synchronized void closeFirst(AutoCloseable dependant) {
        dependants.push(dependant);
    }

    @Override
    public void close() {
        shutDown();
        forget(exitHook);
    }

    static void forget(Thread exitHook) {
        try {
            Runtime.getRuntime().removeShutdownHook(exitHook);
        } catch (IllegalStateException exiting) {
            // The hook has nothing left to do.
        }
    }

    private synchronized void shutDown() {
        if (closed) {
            return;
        }
        closed = true;
        for (AutoCloseable dependant : dependants) {
            try {
                dependant.close();
            } catch (Exception e) {
                LOG.warn("A user of the local services did not stop cleanly", e);
            }
        }
        children().forEach(Child::retire);
        starters.shutdownNow();
        ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
        try {
            attempt(() -> Files.deleteIfExists(EnvFile.in(home.root())));
        } finally {
            inParallel(home, threads, services.values().stream().map(child -> () -> child.stop(true)));
            threads.shutdown();
            attempt(() -> portMapper.stop(false));
            attempt(() -> starters.awaitTermination(10, TimeUnit.SECONDS));
            attempt(home::close);
        }
    }

    private Child child(Service service) {
        return Objects.requireNonNull(services.get(service));
    }

    private Stream<Child> children() {
        return Stream.concat(Stream.of(portMapper), services.values().stream());
    }

    interface Step {
        void run() throws IOException, InterruptedException;
    }

    private void attempt(Step step) {
        attempt(home, step);
    }

    static void attempt(Home home, Step step) {
        try {
            step.run();
        } catch (IOException e) {
            throw explain(home.root(), e);
        } catch (UncheckedIOException e) {
            throw explain(home.root(), Objects.requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LocalServicesException("Stopped while waiting for the local services.", e);
        }
    }

    /** Returns when all steps are done, or throws as soon as one fails. */
    private static void inParallel(Home home, ExecutorService threads, Stream<Step> steps) {
        CompletionService<Boolean> done = new ExecutorCompletionService<>(threads);
        int count = steps.map(step -> done.submit(() -> attempt(home, step), true))
                .toList()
                .size();
        attempt(home, () -> {
            try {
                for (int i = 0; i < count; i++) {
                    done.take().get();
                }
            } catch (ExecutionException e) {
                Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
                throw new LocalServicesException(String.valueOf(cause.getMessage()), cause);
            }
        });
    }

    static LocalServicesException explain(Path home, IOException e) {
        String cause = switch (e) {
            case AccessDeniedException _ -> "no permission for " + e.getMessage();
            case FileAlreadyExistsException _ -> e.getMessage() + " is not a folder";
            default -> String.valueOf(e.getMessage());
        };
        return new LocalServicesException("Cannot use the home " + home + ": " + cause, e);
    }
}
