package io.seckill.model;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One page of a list. Send {@code next} back as the {@code cursor} parameter to get the page after it. */
public record Page<T>(List<T> items, @Nullable String next) {

    /** Makes a page from rows that were fetched with a limit of {@code size + 1}. */
    public static <T> Page<T> of(List<T> rows, int size, Function<T, String> cursor) {
        return rows.size() <= size
                ? new Page<>(rows, null)
                : new Page<>(rows.subList(0, size), cursor.apply(rows.get(size - 1)));
    }
}
