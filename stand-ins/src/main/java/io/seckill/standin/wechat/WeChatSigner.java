package io.seckill.standin.wechat;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.standin.payment.TestKey;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Signs and encrypts as WeChat Pay does, with its public key or with the latest of its platform certificates. */
final class WeChatSigner {
    static final String PUBLIC_KEY_ID = "PUB_KEY_ID_0119000000012027010100000000000001";

    private static final BigInteger FIRST_SERIAL = new BigInteger("0157F09EFDC096DE15EBE81A47057A7232F1B8E1", 16);

    private final String apiV3Key;
    private final boolean certificates;
    private volatile TestKey key = TestKey.PROVIDER;

    WeChatSigner(String apiV3Key, boolean certificates) {
        this.apiV3Key = apiV3Key;
        this.certificates = certificates;
    }

    void rotate() {
        key = TestKey.NEXT;
    }

    Map<String, String> headers(String body, Instant now, boolean forged) {
        String nonce = UUID.randomUUID().toString().replace("-", "");
        String seconds = Long.toString(now.getEpochSecond());
        TestKey signing = key;
        return Map.of(
                "Content-Type",
                "application/json; charset=utf-8",
                "Request-ID",
                nonce,
                "Wechatpay-Serial",
                certificates ? serial(signing) : PUBLIC_KEY_ID,
                "Wechatpay-Timestamp",
                seconds,
                "Wechatpay-Nonce",
                nonce,
                "Wechatpay-Signature-Type",
                "WECHATPAY2-SHA256-RSA2048",
                "Wechatpay-Signature",
                (forged ? TestKey.MERCHANT : signing).sign(seconds + "\n" + nonce + "\n" + body + "\n"));
    }

    JsonObject certificateList() {
        return JsonObject.of(
                "data",
                new JsonArray(Stream.of(TestKey.PROVIDER, key)
                        .distinct()
                        .map(each -> JsonObject.of(
                                "serial_no",
                                serial(each),
                                "encrypt_certificate",
                                encrypted(each.certificate("CN=Stand-in CA", number(each)), "certificate")))
                        .toList()));
    }

    JsonObject encrypted(String text, String kind) {
        String nonce = UUID.randomUUID().toString().substring(24);
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(
                    Cipher.ENCRYPT_MODE,
                    new SecretKeySpec(apiV3Key.getBytes(UTF_8), "AES"),
                    new GCMParameterSpec(128, nonce.getBytes(UTF_8)));
            cipher.updateAAD(kind.getBytes(UTF_8));
            return JsonObject.of(
                    "algorithm",
                    "AEAD_AES_256_GCM",
                    "original_type",
                    kind,
                    "associated_data",
                    kind,
                    "nonce",
                    nonce,
                    "ciphertext",
                    Base64.getEncoder().encodeToString(cipher.doFinal(text.getBytes(UTF_8))));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static BigInteger number(TestKey key) {
        return key == TestKey.PROVIDER ? FIRST_SERIAL : FIRST_SERIAL.add(BigInteger.ONE);
    }

    private static String serial(TestKey key) {
        return "%040X".formatted(number(key));
    }
}
