package io.seckill.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.password4j.Argon2Function;
import io.seckill.server.token.Secrets;
import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/** Argon2id at OWASP's recommended cost. Each call keeps a core busy for tens of milliseconds. */
public final class Argon2 {
    static final int MEMORY_KIB = 19 * 1024;

    private static final int PASSES = 2;
    private static final int HASH_BYTES = 32;
    private static final int SALT_BYTES = 16;

    private Argon2() {}

    public static String hash(String password) {
        byte[] salt = new byte[SALT_BYTES];
        Secrets.RANDOM.nextBytes(salt);
        return Argon2Function.getInstance(MEMORY_KIB, PASSES, 1, HASH_BYTES, com.password4j.types.Argon2.ID)
                .hash(bytes(password), salt)
                .getResult();
    }

    /** Takes as long with no hash as with one, so that the time does not tell whether an account exists. */
    public static boolean matches(String password, @Nullable String hash) {
        if (hash == null) {
            hash(password);
            return false;
        }
        return Argon2Function.getInstanceFromHash(hash).check(bytes(password), hash.getBytes(UTF_8));
    }

    /** Keyboards differ in how they spell the same accented or full-width character. */
    private static byte[] bytes(String password) {
        return Normalizer.normalize(password, Normalizer.Form.NFKC).getBytes(UTF_8);
    }
}
