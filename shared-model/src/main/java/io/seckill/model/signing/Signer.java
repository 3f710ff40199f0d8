package io.seckill.model.signing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** HMAC-SHA256 under a key derived for one purpose, so that nothing signed for one use is good for another. */
public final class Signer {
    private static final String ALGORITHM = "HmacSHA256";

    private final List<byte[]> keys;

    @SuppressWarnings("ThreadLocalUsage") // Each signer has its own keys, and there are a handful per node.
    private final ThreadLocal<Mac[]> macs;

    /** The first secret signs. A signature under any of them is accepted. */
    public Signer(List<String> secrets, String purpose) {
        keys = secrets.stream()
                .map(secret -> mac(secret.getBytes(UTF_8)).doFinal(purpose.getBytes(UTF_8)))
                .toList();

        macs = ThreadLocal.withInitial(() -> keys.stream().map(Signer::mac).toArray(Mac[]::new));
    }

    public byte[] signingKey() {
        return keys.getFirst().clone();
    }

    /** The signing key, then any that is still accepted. */
    public List<byte[]> keys() {
        return keys.stream().map(byte[]::clone).toList();
    }

    public byte[] sign(byte[] message) {
        return macs.get()[0].doFinal(message);
    }

    /**
     * Whether the first {@code length} bytes of the message were signed under the present or the previous secret.
     * The caller fixes the signature's length, which may be the first 16 to 32 bytes of the whole.
     */
    public boolean signed(byte[] message, int length, byte[] signature) {
        if (signature.length < 16 || signature.length > 32) {
            return false;
        }
        Mac[] mine = macs.get();
        for (int i = 0; i < mine.length; i++) {
            mine[i].update(message, 0, length);
            if (MessageDigest.isEqual(Arrays.copyOf(mine[i].doFinal(), signature.length), signature)) {
                return true;
            }
        }
        return false;
    }

    /** For a signature whose key someone else has chosen. */
    public static Mac mac(byte[] key) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key, ALGORITHM));
            return mac;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
