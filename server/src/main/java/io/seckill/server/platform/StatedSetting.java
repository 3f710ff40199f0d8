package io.seckill.server.platform;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A fact about the shop on which all nodes must agree. It is stated once, by staff or by a variable of any node, and kept
 * in MySQL. A variable counts only when it is new, so one that was left behind does not undo what staff have stated since.
 */
public final class StatedSetting {
    /** {@code expected} names what {@code read} accepts, and {@code read} gives its one spelling. */
    public record Kind(
            String field,
            String variable,
            String expected,
            Function<String, Optional<String>> read,
            boolean variableReplaces) {}

    /** The variable is null until a node has started, and empty until one has given it. */
    record Stored(@Nullable String value, @Nullable String variable) {}

    private final Kind kind;
    private final StoredSetting<Stored> stored;

    /** {@code inherited} is asked at the ledger's first start, unless the variable is set. Awaits. */
    public StatedSetting(Kind kind, Settings settings, Revisions revisions, Supplier<Optional<String>> inherited) {
        this.kind = kind;
        stored = new StoredSetting<>(revisions, kind.field, Stored.class, new Stored(null, null));
        String given = settings.optional(kind.variable)
                .map(text -> kind.read
                        .apply(text)
                        .orElseThrow(() -> new SettingsException(kind.variable, "expected " + kind.expected)))
                .orElse(null);
        if (given != null && !given.equals(stored.get().variable)) {
            stored.change(now -> take(given, now));
        } else if (stored.get().variable == null) {
            Stored first = new Stored(inherited.get().orElse(null), "");
            stored.change(now -> now.variable == null ? first : now);
        }
    }

    private Stored take(String given, Stored now) {
        if (!kind.variableReplaces && now.value != null && !now.value.equals(given)) {
            throw new SettingsException(
                    kind.variable,
                    "is " + given + ", but this shop has " + now.value + ". Remove it, or first change the shop's "
                            + kind.field + " in the console");
        }
        return new Stored(given, given);
    }

    /** Null until it has been stated. */
    public @Nullable String get() {
        return stored.get().value;
    }

    /** A request's field in its one spelling, or a 400. */
    public String checked(String text) {
        return kind.read.apply(text).orElseThrow(() -> Refusal.badField(kind.field, "must be " + kind.expected));
    }

    /** Takes what {@link #checked} gave. Awaits. */
    public void set(String value) {
        stored.change(now -> new Stored(value, now.variable));
    }
}
