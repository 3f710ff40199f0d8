package io.seckill.console.work;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/** A value fetched from elsewhere. The last good one stays while a newer one loads or fails, and a late answer is dropped. */
public final class Loadable<T> {
    private final Runner runner;
    private final ReadOnlyObjectWrapper<T> value = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyBooleanWrapper loading = new ReadOnlyBooleanWrapper();
    private final ReadOnlyObjectWrapper<Failure> failure = new ReadOnlyObjectWrapper<>();
    private long latest;

    public Loadable(Runner runner) {
        this.runner = runner;
    }

    public void load(Runner.Job<T> job) {
        long request = ++latest;
        loading.set(true);
        runner.run(
                job,
                result -> {
                    if (request == latest) {
                        set(result);
                    }
                },
                cause -> {
                    if (request == latest) {
                        failure.set(cause);
                        loading.set(false);
                    }
                });
    }

    /** For repeated refreshes, which must not pile up behind a slow server. */
    public void poll(Runner.Job<T> job) {
        if (!loading.get()) {
            load(job);
        }
    }

    public void set(@Nullable T result) {
        latest++;
        failure.set(null);
        if (!Objects.equals(result, value.get())) {
            value.set(result);
        }
        loading.set(false);
    }

    public Optional<T> get() {
        return Optional.ofNullable(value.get());
    }

    public ReadOnlyObjectProperty<T> value() {
        return value.getReadOnlyProperty();
    }

    public ReadOnlyBooleanProperty loading() {
        return loading.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Failure> failure() {
        return failure.getReadOnlyProperty();
    }

    /** Calls {@code listener} with each value that arrives, beginning with the one that is there. */
    public void onValue(Consumer<T> listener) {
        value.subscribe(next -> {
            if (next != null) {
                listener.accept(next);
            }
        });
    }
}
