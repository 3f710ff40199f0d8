package io.seckill.server.staff;

import io.seckill.server.token.SealingKey;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * What lets a request be recognised and its answer be kept, though either may hold a password, a secret or an address.
 * Both parts follow from the shop's secret and the whole request, so neither can be had from the database alone.
 */
record Seal(String requestHash, SealingKey key) {
    static Seal of(String secret, String request) {
        byte[] both = SealingKey.derive(secret, "repeat " + request, 2 * SealingKey.BYTES);
        return new Seal(
                HexFormat.of().formatHex(both, 0, SealingKey.BYTES),
                new SealingKey(Arrays.copyOfRange(both, SealingKey.BYTES, both.length)));
    }

    byte[] close(byte[] answer) {
        return key.close(answer);
    }

    byte[] open(byte[] sealed) {
        return key.open(sealed).orElseThrow(() -> new IllegalStateException("Another secret sealed this answer"));
    }
}
