package io.seckill.server.payment.stripe;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.model.signing.Signer;
import java.security.MessageDigest;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.crypto.Mac;

/** Checks a {@code Stripe-Signature} header: a time, and a signature under each of the endpoint's present secrets. */
record StripeSignature(String secret, InstantSource clock) {
    private static final int TOLERANCE_SECONDS = 300;

    private static final Pattern TIME = Pattern.compile("(?:^|,)t=(\\d{1,12})(?:,|$)");

    boolean holds(String header, byte[] body) {
        Matcher time = TIME.matcher(header);
        if (!time.find() || Long.parseLong(time.group(1)) < clock.instant().getEpochSecond() - TOLERANCE_SECONDS) {
            return false;
        }
        byte[] expected = ("v1=" + HexFormat.of().formatHex(sign(time.group(1), body))).getBytes(UTF_8);
        return Stream.of(header.split(",", -1)).anyMatch(part -> MessageDigest.isEqual(expected, part.getBytes(UTF_8)));
    }

    private byte[] sign(String time, byte[] body) {
        Mac mac = Signer.mac(secret.getBytes(UTF_8));
        mac.update((time + ".").getBytes(UTF_8));
        return mac.doFinal(body);
    }
}
