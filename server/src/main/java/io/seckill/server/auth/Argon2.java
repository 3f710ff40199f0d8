package io.seckill.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.server.token.Secrets;
import java.lang.ref.WeakReference;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator.BlockPool;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.jspecify.annotations.Nullable;

/** Argon2id at OWASP's recommended cost, kept as a PHC string. Each call keeps a core busy for tens of milliseconds. */
public final class Argon2 {
    private static final int MEMORY_KIB = 19 * 1024;
    private static final int PASSES = 2;
    private static final int HASH_BYTES = 32;
    private static final int SALT_BYTES = 16;
    private static final int HEAP_SHARE = 8;
    private static final Pattern STORED =
            Pattern.compile("\\$argon2id\\$v=19\\$m=(\\d+),t=(\\d+),p=1\\$([\\w+/]+)\\$([\\w+/]+)");

    /** How many hashes the cores, and an eighth of the heap, have room for. */
    static final int AT_ONCE = (int) Math.max(
            1,
            Math.min(
                    Runtime.getRuntime().availableProcessors(),
                    Runtime.getRuntime().maxMemory() / HEAP_SHARE / (MEMORY_KIB * 1024L)));

    /** Only the hashes that are under way keep it, so that their memory is free for a crowd once they are done. */
    private static WeakReference<BlockPool> recentBlocks = new WeakReference<>(null);

    private Argon2() {}

    public static String hash(String password) {
        byte[] salt = new byte[SALT_BYTES];
        Secrets.RANDOM.nextBytes(salt);
        Base64.Encoder base64 = Base64.getEncoder().withoutPadding();
        return "$argon2id$v=19$m=" + MEMORY_KIB + ",t=" + PASSES + ",p=1$" + base64.encodeToString(salt) + "$"
                + base64.encodeToString(derive(password, salt, MEMORY_KIB, PASSES));
    }

    /** Takes as long with no hash as with one, so that the time does not tell whether an account exists. */
    public static boolean matches(String password, @Nullable String hash) {
        if (hash == null) {
            hash(password);
            return false;
        }
        Matcher stored = STORED.matcher(hash);
        if (!stored.matches()) {
            throw new IllegalArgumentException("A stored password is not an Argon2id hash");
        }
        Base64.Decoder base64 = Base64.getDecoder();
        return MessageDigest.isEqual(
                base64.decode(stored.group(4)),
                derive(
                        password,
                        base64.decode(stored.group(3)),
                        Integer.parseInt(stored.group(1)),
                        Integer.parseInt(stored.group(2))));
    }

    private static byte[] derive(String password, byte[] salt, int memoryKib, int passes) {
        Argon2BytesGenerator generator = new Argon2BytesGenerator();
        generator.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withMemoryAsKB(memoryKib)
                .withIterations(passes)
                .withParallelism(1)
                .withSalt(salt)
                .withBlockPool(blocks())
                .build());
        byte[] hash = new byte[HASH_BYTES];
        // Keyboards differ in how they spell the same accented or full-width character.
        generator.generateBytes(
                Normalizer.normalize(password, Normalizer.Form.NFKC).getBytes(UTF_8), hash);
        return hash;
    }

    /** Reused, or each collection would copy the blocks of every hash that is under way. */
    private static synchronized BlockPool blocks() {
        BlockPool blocks = recentBlocks.get();
        if (blocks == null) {
            blocks = new Argon2BytesGenerator.FixedBlockPool(AT_ONCE * MEMORY_KIB);
            recentBlocks = new WeakReference<>(blocks);
        }
        return blocks;
    }
}
