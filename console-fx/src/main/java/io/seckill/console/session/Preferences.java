package io.seckill.console.session;

import io.seckill.console.text.Language;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;

/** What the console remembers between runs: looks, and servers with their user names. Never a password or a token. */
public final class Preferences {
    private static final int MAX_SERVERS = 4;
    private static final System.Logger LOG = System.getLogger(Preferences.class.getName());

    public record SavedServer(String address, String username) {}

    private final Path file;
    private final BooleanProperty dark = new SimpleBooleanProperty();
    private final ObjectProperty<Language> language = new SimpleObjectProperty<>();
    private final ObjectProperty<List<SavedServer>> servers = new SimpleObjectProperty<>();
    private CompletableFuture<Void> written = CompletableFuture.completedFuture(null);

    public Preferences(Path file) {
        this.file = file;
        Properties saved = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            saved.load(in);
        } catch (IOException | IllegalArgumentException e) {
            LOG.log(System.Logger.Level.DEBUG, "Starting with default preferences", e);
        }
        dark.set(Boolean.parseBoolean(saved.getProperty("dark")));
        language.set(Stream.of(Language.values())
                .filter(known -> known.name().equals(saved.getProperty("language")))
                .findFirst()
                .orElse(Language.of(Locale.getDefault())));
        servers.set(IntStream.range(0, MAX_SERVERS)
                .filter(i -> saved.containsKey("server." + i))
                .mapToObj(i -> new SavedServer(saved.getProperty("server." + i), saved.getProperty("user." + i, "")))
                .toList());
        dark.subscribe((before, after) -> save());
        language.subscribe((before, after) -> save());
        servers.subscribe((before, after) -> save());
    }

    public BooleanProperty dark() {
        return dark;
    }

    public ObjectProperty<Language> language() {
        return language;
    }

    /** The one used last comes first. */
    public ReadOnlyObjectProperty<List<SavedServer>> servers() {
        return servers;
    }

    public void remember(SavedServer server) {
        servers.set(Stream.concat(Stream.of(server), without(server))
                .limit(MAX_SERVERS)
                .toList());
    }

    public void forget(SavedServer server) {
        servers.set(without(server).toList());
    }

    /** Blocks until the last change is on disk. */
    public void flush() {
        written.join();
    }

    private Stream<SavedServer> without(SavedServer server) {
        return servers.get().stream().filter(other -> !other.equals(server));
    }

    private void save() {
        Properties next = new Properties();
        next.setProperty("dark", Boolean.toString(dark.get()));
        next.setProperty("language", language.get().name());
        for (int i = 0; i < servers.get().size(); i++) {
            next.setProperty("server." + i, servers.get().get(i).address());
            next.setProperty("user." + i, servers.get().get(i).username());
        }
        written = written.thenRunAsync(() -> {
            try (OutputStream out = Files.newOutputStream(file)) {
                next.store(out, "Seckill console");
            } catch (IOException e) {
                LOG.log(System.Logger.Level.WARNING, "Cannot save the preferences in " + file + ": " + e);
            }
        });
    }
}
