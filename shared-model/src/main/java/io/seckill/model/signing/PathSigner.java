package io.seckill.model.signing;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** A path is its expiry and a signature over the expiry, the shopper and the scope: the sale, or its group of sizes. */
public final class PathSigner {
    private static final int SIGNATURE_BYTES = 17;
    private static final int PATH_BYTES = Integer.BYTES + SIGNATURE_BYTES;
    private static final int PATH_CHARACTERS = PATH_BYTES / 3 * 4;

    private final Signer signer;

    public PathSigner(List<String> secrets) {
        signer = new Signer(secrets, "path");
    }

    public String issue(long scope, long shopperId, long expiresAtMillis) {
        int expiresAtSeconds = (int) (expiresAtMillis / 1000);
        byte[] path = ByteBuffer.allocate(PATH_BYTES)
                .putInt(expiresAtSeconds)
                .put(signer.sign(message(scope, shopperId, expiresAtSeconds)), 0, SIGNATURE_BYTES)
                .array();
        return Base64.getUrlEncoder().encodeToString(path);
    }

    public boolean admits(String path, long scope, long shopperId, long nowMillis) {
        if (path.length() != PATH_CHARACTERS) {
            return false;
        }
        byte[] bytes;
        try {
            bytes = Base64.getUrlDecoder().decode(path);
        } catch (IllegalArgumentException e) {
            return false;
        }
        int expiresAtSeconds = ByteBuffer.wrap(bytes).getInt();
        byte[] message = message(scope, shopperId, expiresAtSeconds);
        return bytes.length == PATH_BYTES
                && Integer.toUnsignedLong(expiresAtSeconds) > nowMillis / 1000
                && signer.signed(message, message.length, Arrays.copyOfRange(bytes, Integer.BYTES, PATH_BYTES));
    }

    private static byte[] message(long scope, long shopperId, int expiresAtSeconds) {
        return ByteBuffer.allocate(2 * Long.BYTES + Integer.BYTES)
                .putLong(scope)
                .putLong(shopperId)
                .putInt(expiresAtSeconds)
                .array();
    }
}
