package io.seckill.model.client;

import io.seckill.model.file.FileColumns;
import io.seckill.model.file.ImportFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The two calls of every import. */
final class FileUploads {
    /** The server tells a workbook from text by its content. */
    private static final String MEDIA_TYPE = "application/octet-stream";

    private FileUploads() {}

    /** @param more further names and values for the query, in pairs */
    static <T> T send(
            Transport transport,
            String path,
            ImportFile file,
            boolean preview,
            Class<T> answer,
            @Nullable Object... more) {
        List<@Nullable Object> pairs = reading(file);
        Collections.addAll(pairs, more);
        Collections.addAll(pairs, "preview", preview);
        return transport.upload("POST", Transport.query(path, pairs.toArray()), MEDIA_TYPE, file.bytes(), answer);
    }

    static FileColumns columns(Transport transport, String path, ImportFile file) {
        return transport.upload(
                "POST",
                Transport.query(path + "/columns", reading(file).toArray()),
                MEDIA_TYPE,
                file.bytes(),
                FileColumns.class);
    }

    private static List<@Nullable Object> reading(ImportFile file) {
        List<@Nullable Object> pairs = new ArrayList<>();
        Collections.addAll(pairs, "charset", file.charset());
        file.columns().forEach((column, header) -> Collections.addAll(pairs, column + "Column", header));
        return pairs;
    }
}
