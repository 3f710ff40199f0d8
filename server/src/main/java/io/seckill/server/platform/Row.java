package io.seckill.server.platform;

import static java.util.Objects.requireNonNull;

import io.seckill.model.Json;
import io.vertx.core.buffer.Buffer;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The row of a result that is being read. Columns count from 1, as in SQL, and a NULL number reads as 0. */
public final class Row {
    private final Map<String, Integer> places = new HashMap<>();
    private io.vertx.sqlclient.@Nullable Row values;

    Row() {}

    Row at(io.vertx.sqlclient.Row next) {
        if (values == null) {
            for (int i = 0; i < next.size(); i++) {
                places.putIfAbsent(next.getColumnName(i), i + 1);
            }
        }
        values = next;
        return this;
    }

    public long getLong(int column) {
        return switch (value(column)) {
            case null -> 0;
            case Number number -> number.longValue();
            default -> Long.parseLong(getString(column));
        };
    }

    public long getLong(String column) {
        return getLong(place(column));
    }

    public int getInt(int column) {
        return Math.toIntExact(getLong(column));
    }

    public int getInt(String column) {
        return getInt(place(column));
    }

    public boolean getBoolean(int column) {
        return getLong(column) != 0;
    }

    public boolean getBoolean(String column) {
        return getLong(column) != 0;
    }

    public double getDouble(int column) {
        return ((Number) requireNonNull(value(column))).doubleValue();
    }

    public Buffer getBytes(int column) {
        return (Buffer) requireNonNull(value(column));
    }

    public String getString(int column) {
        return requireNonNull(value(column)).toString();
    }

    public String getString(String column) {
        return getString(place(column));
    }

    public @Nullable String stringOrNull(String column) {
        return isNull(column) ? null : getString(column);
    }

    public @Nullable String hexOrNull(String column) {
        return isNull(column)
                ? null
                : HexFormat.of().formatHex(getBytes(place(column)).getBytes());
    }

    public @Nullable Long longOrNull(String column) {
        return isNull(column) ? null : getLong(column);
    }

    public @Nullable Integer intOrNull(String column) {
        return isNull(column) ? null : getInt(column);
    }

    public <E extends Enum<E>> E constant(String column, Class<E> type) {
        return Json.constant(type, getString(column));
    }

    public <E extends Enum<E>> @Nullable E constantOrNull(String column, Class<E> type) {
        return isNull(column) ? null : constant(column, type);
    }

    private boolean isNull(String column) {
        return value(place(column)) == null;
    }

    private int place(String column) {
        return requireNonNull(places.get(column), column);
    }

    private @Nullable Object value(int column) {
        return requireNonNull(values).getValue(column - 1);
    }
}
