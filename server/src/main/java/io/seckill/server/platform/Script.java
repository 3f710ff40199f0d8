package io.seckill.server.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;

/** A Lua script, joined from resources beside the class that runs it. */
public record Script(String source, String sha1) {

    public static Script load(Class<?> owner, String... resources) {
        StringBuilder source = new StringBuilder();
        try {
            for (String name : resources) {
                try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
                    source.append(new String(in.readAllBytes(), UTF_8));
                }
            }
            byte[] digest =
                    MessageDigest.getInstance("SHA-1").digest(source.toString().getBytes(UTF_8));
            return new Script(source.toString(), HexFormat.of().formatHex(digest));
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
