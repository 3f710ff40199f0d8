package io.seckill.db.local;

import static java.util.Objects.requireNonNull;

import io.seckill.db.Disk;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** The folder that holds one installation's data, locked for as long as it is open, and what it remembers. */
final class Home implements AutoCloseable {
    // Closing any channel on a file drops the whole process's lock on it, so a JVM must not even try twice.
    private static final Set<Path> OPEN_HERE = ConcurrentHashMap.newKeySet();
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String SECRET = "SECKILL_SECRET";
    private static final String ADMIN_PASSWORD = "SECKILL_ADMIN_PASSWORD";

    static final String MEMORY_FILE = "home.properties";

    private final Path root;
    private final FileChannel lock;
    private final Properties memory;

    private Home(Path root, FileChannel lock, Properties memory) {
        this.root = root;
        this.lock = lock;
        this.memory = memory;
    }

    static Home open(Path folder) throws IOException {
        Path root = createPrivate(folder.toAbsolutePath()).toRealPath();
        if (!OPEN_HERE.add(root)) {
            throw inUse(root, Long.toString(ProcessHandle.current().pid()));
        }
        try {
            FileChannel lock = lock(root);
            try {
                return new Home(root, lock, recall(root.resolve(MEMORY_FILE)));
            } catch (IOException | RuntimeException e) {
                lock.close();
                throw e;
            }
        } catch (IOException | RuntimeException e) {
            OPEN_HERE.remove(root);
            throw e;
        }
    }

    private static FileChannel lock(Path root) throws IOException {
        Path file = createPrivate(root.resolve("run")).resolve("home.lock");
        FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (channel.tryLock() == null) {
            channel.close();
            throw inUse(root, Files.readString(file).strip());
        }
        channel.truncate(0)
                .write(StandardCharsets.UTF_8.encode(ProcessHandle.current().pid() + "\n"));
        return channel;
    }

    private static LocalServicesException inUse(Path root, String pid) {
        return new LocalServicesException("The home " + root + " is already in use by process " + pid
                + ". Stop that one, or choose another folder with --home.");
    }

    static Properties recall(Path file) throws IOException {
        Properties memory = new Properties();
        if (Files.exists(file)) {
            try (Reader reader = Files.newBufferedReader(file)) {
                memory.load(reader);
            }
        }
        return memory;
    }

    private static Path createPrivate(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            return folder;
        }
        return Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    Path root() {
        return root;
    }

    /** A private subfolder, created if it is missing. */
    Path folder(String name) throws IOException {
        return createPrivate(root.resolve(name));
    }

    Path log(String program) throws IOException {
        return folder("logs").resolve(program + ".log");
    }

    synchronized Optional<String> recall(String key) {
        return Optional.ofNullable(memory.getProperty(key));
    }

    synchronized void remember(String key, String value) throws IOException {
        if (!value.equals(memory.setProperty(key, value))) {
            StringWriter text = new StringWriter();
            memory.store(text, "The programs, ports and secrets that belong to this home's data.");
            Disk.replace(root.resolve(MEMORY_FILE), text.toString());
        }
    }

    /** A secret made on first use. It is hexadecimal, so it needs no quoting in a URL, a shell or SQL. */
    synchronized String secret(String key, int randomBytes) throws IOException {
        byte[] fresh = new byte[randomBytes];
        RANDOM.nextBytes(fresh);
        String secret = recall(key).orElse(HexFormat.of().formatHex(fresh));
        remember(key, secret);
        return secret;
    }

    /** The variables that hold the shop's secrets. */
    Map<String, String> shopSecrets() throws IOException {
        return new TreeMap<>(Map.of(SECRET, secret("secret", 32), ADMIN_PASSWORD, secret("admin.password", 12)));
    }

    /** Takes over those of the {@link #shopSecrets} that are among the variables. */
    void adoptShopSecrets(Map<String, String> variables) throws IOException {
        Map<String, String> secrets = shopSecrets();
        secrets.replaceAll(variables::getOrDefault);
        remember("secret", requireNonNull(secrets.get(SECRET)));
        remember("admin.password", requireNonNull(secrets.get(ADMIN_PASSWORD)));
        // This password marks a home that the demo has used.
        if (Boolean.parseBoolean(variables.get("SECKILL_DEMO"))) {
            secret("demo-shopper.password", 12);
        }
    }

    /** The same port as last time where possible, so that a node outlives a restart of its services. */
    synchronized int port(String key) throws IOException {
        int port = recall(key).map(Integer::parseInt).map(Ports::sameOrFree).orElseGet(Ports::free);
        remember(key, Integer.toString(port));
        return port;
    }

    @Override
    public void close() throws IOException {
        lock.close();
        OPEN_HERE.remove(root);
    }
}
