package io.seckill.model.file;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A CSV or {@code .xlsx} file, with how to read it.
 *
 * @param charset null for UTF-8, or for whatever a byte order mark names
 * @param columns the header that holds each column, where the merchant has chosen one; an empty one leaves it out
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never compared.
public record ImportFile(byte[] bytes, @Nullable String charset, Map<String, String> columns) {
    public static final int MAX_BYTES = 32 << 20;

    public static ImportFile of(byte[] bytes) {
        return new ImportFile(bytes, null, Map.of());
    }
}
