package io.seckill.server.staff;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.model.staff.AuthenticatorKey;
import io.vertx.ext.auth.otp.OtpKey;
import io.vertx.ext.auth.otp.OtpKeyGenerator;
import io.vertx.ext.auth.otp.impl.org.openauthentication.otp.OneTimePasswordAlgorithm;
import io.vertx.ext.auth.otp.totp.TotpAuth;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * RFC 6238 as every authenticator app has it: SHA-1, six digits, 30 seconds. The library's own check allows no drift and
 * does not tell which step matched, so its algorithm is called directly.
 */
final class Totp {
    private static final int STEP_SECONDS = 30;
    private static final int DIGITS = 6;
    private static final int KEY_BITS = 160;
    private static final Pattern KEY = Pattern.compile("[A-Z2-7]{32}");

    private Totp() {}

    static AuthenticatorKey newKey(String account) {
        OtpKey key = OtpKeyGenerator.create().generate(KEY_BITS);
        return new AuthenticatorKey(key.getKey(), TotpAuth.create().generateUri(key, "Seckill", account));
    }

    static boolean isKey(String text) {
        return KEY.matcher(text).matches();
    }

    /** The step whose code this is: the present one, or one beside it, for a clock or a typist that is a little off. */
    static OptionalLong step(String key, String code, Instant now) {
        long present = now.getEpochSecond() / STEP_SECONDS;
        return LongStream.of(present + 1, present, present - 1)
                .filter(step -> MessageDigest.isEqual(code(key, step).getBytes(UTF_8), code.getBytes(UTF_8)))
                .findFirst();
    }

    private static String code(String key, long step) {
        try {
            return OneTimePasswordAlgorithm.generateOTP(
                    new OtpKey().setKey(key).getKeyBytes(), step, DIGITS, false, -1);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
