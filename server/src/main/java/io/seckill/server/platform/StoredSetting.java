package io.seckill.server.platform;

import io.seckill.model.Json;
import java.util.function.UnaryOperator;

/** A record that staff edit through the API, kept in MySQL as JSON and current on every node within a second. */
public final class StoredSetting<T> {
    private final Revisions revisions;
    private final String name;
    private final Class<T> type;
    private final T initial;
    private volatile T value;

    public StoredSetting(Revisions revisions, String name, Class<T> type, T initial) {
        this.revisions = revisions;
        this.name = name;
        this.type = type;
        this.initial = initial;
        value = initial;
        revisions.watch(name, sql -> value = read(sql));
    }

    public T get() {
        return value;
    }

    /** Edits what MySQL has, since this node's copy may lack another node's edit, and would undo it. Awaits. */
    public T change(UnaryOperator<T> edit) {
        return revisions.transaction(name, sql -> {
            T next = edit.apply(read(sql));
            sql.update("REPLACE INTO settings VALUES (?, ?)", name, Json.text(next));
            return next;
        });
    }

    private T read(Sql sql) {
        return sql.first("SELECT content FROM settings WHERE name = ?", row -> Json.read(row.getString(1), type), name)
                .orElse(initial);
    }
}
