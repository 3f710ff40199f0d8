package io.seckill.server.staff;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.server.token.Secrets;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.KDF;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.HKDFParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * What lets a request be recognised and its answer be kept, though either may hold a password, a secret or an address.
 * Both parts follow from the shop's secret and the whole request, so neither can be had from the database alone.
 */
record Seal(String requestHash, SecretKey key) {
    private static final int KEY_BYTES = 32;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    static Seal of(String secret, String request) {
        try {
            byte[] both = KDF.getInstance("HKDF-SHA256")
                    .deriveData(HKDFParameterSpec.ofExtract()
                            .addIKM(secret.getBytes(UTF_8))
                            .thenExpand(("repeat " + request).getBytes(UTF_8), 2 * KEY_BYTES));
            return new Seal(
                    HexFormat.of().formatHex(both, 0, KEY_BYTES), new SecretKeySpec(both, KEY_BYTES, KEY_BYTES, "AES"));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    byte[] close(byte[] answer) {
        byte[] nonce = new byte[NONCE_BYTES];
        Secrets.RANDOM.nextBytes(nonce);
        byte[] hidden = crypt(Cipher.ENCRYPT_MODE, nonce, answer, 0);
        return ByteBuffer.allocate(NONCE_BYTES + hidden.length)
                .put(nonce)
                .put(hidden)
                .array();
    }

    byte[] open(byte[] sealed) {
        return crypt(Cipher.DECRYPT_MODE, sealed, sealed, NONCE_BYTES);
    }

    private byte[] crypt(int mode, byte[] nonce, byte[] input, int from) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce, 0, NONCE_BYTES));
            return cipher.doFinal(input, from, input.length - from);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
