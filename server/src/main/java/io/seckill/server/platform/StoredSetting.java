package io.seckill.server.platform;

import io.seckill.model.Json;

/** A record that staff edit through the API, kept in MySQL as JSON and current on every node within a second. */
public final class StoredSetting<T> {
    private final Platform platform;
    private final String name;
    private volatile T value;

    public StoredSetting(Platform platform, String name, Class<T> type, T initial) {
        this.platform = platform;
        this.name = name;
        value = initial;
        platform.revisions()
                .watch(
                        name,
                        () -> value = platform.database()
                                .call(sql -> sql.first(
                                        "SELECT content FROM settings WHERE name = ?",
                                        row -> Json.read(row.getString(1), type),
                                        name))
                                .orElse(initial));
    }

    public T get() {
        return value;
    }

    /** Blocks. */
    public void set(T next) {
        platform.database().write(sql -> {
            sql.update("REPLACE INTO settings VALUES (?, ?)", name, Json.text(next));
            Revisions.raise(sql, name);
        });
        platform.revisions().refresh();
    }
}
