package io.seckill.server.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;

/** A Lua script, joined from resources beside the class that runs it. It may touch only the keys that it is passed. */
public record Script(String source, String sha1, boolean takesRunId) {

    public static Script load(Class<?> owner, String... resources) {
        StringBuilder source = new StringBuilder();
        for (String name : resources) {
            try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
                source.append(new String(in.readAllBytes(), UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return of(source.toString(), false);
    }

    /** The same, allowed to write to a Redis that is at its {@code maxmemory}. */
    public Script evenWhenFull() {
        return of("#!lua flags=allow-oom\n" + source, takesRunId);
    }

    /** The same, with the {@code run_id} of the Redis that runs it as its last argument. */
    public Script withRunId() {
        return new Script(source, sha1, true);
    }

    private static Script of(String source, boolean takesRunId) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-1").digest(source.getBytes(UTF_8));
            return new Script(source, HexFormat.of().formatHex(digest), takesRunId);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
