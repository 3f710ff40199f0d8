package io.seckill.server.acme;

import io.seckill.server.web.Access;
import io.seckill.server.web.Route;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Small texts that a partner wants to find at the top of the site, such as WeChat's {@code MP_verify_*.txt}. */
public record VerificationFiles(Map<String, Buffer> byPath) {
    static final String MEDIA_TYPE = "text/plain; charset=utf-8";
    private static final Logger LOG = LoggerFactory.getLogger(VerificationFiles.class);
    private static final int MAX_FILES = 20;
    private static final int MAX_BYTES = 16 * 1024;

    /** Reads the home's folder, once. A link is left out, since it might lead to a secret. */
    public static VerificationFiles of(Path home) {
        Path folder = home.resolve("verification");
        Map<String, Buffer> byPath = new HashMap<>();
        try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
            for (Path file : files.sorted().toList()) {
                if (byPath.size() < MAX_FILES && isFit(file)) {
                    byPath.put("/" + file.getFileName(), Buffer.buffer(Files.readAllBytes(file)));
                } else {
                    LOG.warn(
                            "{} is not served. The folder takes {} readable files of up to {} bytes, named like a_B-1.txt",
                            file,
                            MAX_FILES,
                            MAX_BYTES);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + folder + ": " + e, e);
        }
        return new VerificationFiles(Map.copyOf(byPath));
    }

    private static boolean isFit(Path file) throws IOException {
        return file.getFileName().toString().matches("[\\w-]+\\.txt")
                && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                && Files.isReadable(file)
                && Files.size(file) <= MAX_BYTES;
    }

    public Route[] routes() {
        return byPath.entrySet().stream()
                .map(file -> Route.get(file.getKey(), "A verification file")
                        .access(Access.PUBLIC)
                        .undocumented()
                        .direct(call -> call.send(200, MEDIA_TYPE, file.getValue())))
                .toArray(Route[]::new);
    }
}
