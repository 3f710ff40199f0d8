package io.seckill.server.payment.wechat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.model.provider.WeChatKeys;
import io.seckill.model.provider.WeChatLaunch;
import io.seckill.server.payment.provider.Rsa;
import io.seckill.server.platform.Refusal;
import io.vertx.core.http.HttpMethod;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.time.Instant;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * A merchant's keys, checked.
 *
 * @param publicKeys WeChat Pay's public key by its id, or empty for a merchant with platform certificates
 */
record WeChatMerchant(
        String id, String appId, String serial, PrivateKey key, Key apiV3Key, Map<String, PublicKey> publicKeys) {
    private static final int TAG_BITS = 128;

    /** Throws a refusal that names the field at fault. */
    static WeChatMerchant of(WeChatKeys keys) {
        String id = matching("merchantId", keys.merchantId(), "\\d{8,32}", "the merchant's number");
        String appId = matching("appId", keys.appId(), "w[xw]\\w{16,29}", "an AppID, which starts with wx");
        String serial = matching(
                "certificateSerial",
                keys.certificateSerial(),
                "\\p{XDigit}{16,64}",
                "the certificate's serial number, in hexadecimal");
        PrivateKey key = Rsa.privateKey("privateKey", keys.privateKey());
        String apiV3Key = matching("apiV3Key", keys.apiV3Key(), "\\p{Graph}{32}", "the APIv3 key of 32 characters");
        Map<String, PublicKey> publicKeys = keys.publicKey() == null && keys.publicKeyId() == null
                ? Map.of()
                : Map.of(
                        matching(
                                "publicKeyId",
                                keys.publicKeyId(),
                                "PUB_KEY_ID_\\w+",
                                "the public key's id, which starts with PUB_KEY_ID_"),
                        Rsa.publicKey("publicKey", requireNonNullElse(keys.publicKey(), "")));
        return new WeChatMerchant(
                id,
                appId,
                serial.toUpperCase(Locale.ROOT),
                key,
                new SecretKeySpec(apiV3Key.getBytes(UTF_8), "AES"),
                publicKeys);
    }

    /** What WeChat Pay's signatures cover. */
    static String lines(String... parts) {
        return String.join("\n", parts) + "\n";
    }

    static String nonce() {
        return UUID.randomUUID().toString().replace("-", "");
    }

    String authorization(HttpMethod method, String path, String body, Instant now) {
        String nonce = nonce();
        String seconds = Long.toString(now.getEpochSecond());
        return "WECHATPAY2-SHA256-RSA2048 mchid=\"%s\",nonce_str=\"%s\",timestamp=\"%s\",serial_no=\"%s\",signature=\"%s\""
                .formatted(id, nonce, seconds, serial, Rsa.sign(key, lines(method.name(), path, seconds, nonce, body)));
    }

    WeChatLaunch launch(String prepayId, Instant now) {
        String nonce = nonce();
        String seconds = Long.toString(now.getEpochSecond());
        String prepay = "prepay_id=" + prepayId;
        return new WeChatLaunch(
                appId, seconds, nonce, prepay, "RSA", Rsa.sign(key, lines(appId, seconds, nonce, prepay)));
    }

    /** Empty unless it was encrypted with this merchant's APIv3 key. */
    Optional<String> decrypt(JsonNode resource) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(
                    Cipher.DECRYPT_MODE,
                    apiV3Key,
                    new GCMParameterSpec(
                            TAG_BITS, resource.path("nonce").asText().getBytes(UTF_8)));
            cipher.updateAAD(resource.path("associated_data").asText("").getBytes(UTF_8));
            return Optional.of(new String(
                    cipher.doFinal(Base64.getDecoder()
                            .decode(resource.path("ciphertext").asText())),
                    UTF_8));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static String matching(String field, @Nullable String text, String pattern, String what) {
        if (text == null || !text.strip().matches(pattern)) {
            throw Refusal.badField(field, "must be " + what);
        }
        return text.strip();
    }

    @Override
    public String toString() {
        return id;
    }
}
