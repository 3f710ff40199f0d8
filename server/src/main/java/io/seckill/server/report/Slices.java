package io.seckill.server.report;

import io.seckill.server.platform.Database;
import io.seckill.server.platform.Sql;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads many rows a slice at a time along their key, so that memory stays flat and a slow reader holds no connection. */
final class Slices {

    static final int ROWS = 5000;

    @FunctionalInterface
    interface Reader<T> {
        /** Up to {@link #ROWS} rows after {@code last}, which is null at first. */
        List<T> after(Sql sql, @Nullable T last);
    }

    @FunctionalInterface
    interface RowWriter<T> {
        void write(T row) throws IOException;
    }

    private Slices() {}

    static <T> void each(Database database, Reader<T> reader, RowWriter<T> writer) throws IOException {
        List<T> slice = List.of();
        do {
            T last = slice.isEmpty() ? null : slice.getLast();
            slice = database.call(sql -> reader.after(sql, last));
            for (T row : slice) {
                writer.write(row);
            }
        } while (slice.size() == ROWS);
    }
}
