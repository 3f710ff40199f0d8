package io.seckill.server.path;

import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Signer;
import io.seckill.server.sale.Listing;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;

/** A path is its expiry and a signature over the expiry, the shopper and the sale (or its group of sizes). */
public final class Paths {
    public static final Duration LIFETIME = Duration.ofMinutes(10);

    private static final int SIGNATURE_BYTES = 17;
    private static final int PATH_BYTES = Integer.BYTES + SIGNATURE_BYTES;
    private static final int PATH_CHARACTERS = PATH_BYTES / 3 * 4;

    private final Clock clock;
    private final Signer signer;

    public Paths(Platform platform) {
        clock = platform.clock();
        signer = new Signer(platform.settings(), "path");
    }

    public String issue(Listing sale, long shopperId) {
        long expiresAtMillis = sale.row().rehearsal()
                ? sale.row().endsAt() + LIFETIME.toMillis()
                : clock.millis() + LIFETIME.toMillis();
        int expiresAtSeconds = (int) (expiresAtMillis / 1000);
        byte[] path = ByteBuffer.allocate(PATH_BYTES)
                .putInt(expiresAtSeconds)
                .put(signer.sign(message(sale, shopperId, expiresAtSeconds)), 0, SIGNATURE_BYTES)
                .array();
        return Base64.getUrlEncoder().encodeToString(path);
    }

    public boolean admits(String path, Listing sale, long shopperId) {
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
        byte[] message = message(sale, shopperId, expiresAtSeconds);
        return bytes.length == PATH_BYTES
                && Integer.toUnsignedLong(expiresAtSeconds) > clock.millis() / 1000
                && signer.signed(message, message.length, Arrays.copyOfRange(bytes, Integer.BYTES, PATH_BYTES));
    }

    private static byte[] message(Listing sale, long shopperId, int expiresAtSeconds) {
        return ByteBuffer.allocate(2 * Long.BYTES + Integer.BYTES)
                .putLong(sale.scope())
                .putLong(shopperId)
                .putInt(expiresAtSeconds)
                .array();
    }
}
