package io.seckill.server.payment.alipay;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.model.provider.AlipayKeys;
import io.seckill.server.payment.provider.Digests;
import io.seckill.server.payment.provider.Rsa;
import io.seckill.server.platform.Refusal;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An application's keys, checked.
 *
 * @param certificateFields what a request carries in certificate mode; otherwise empty
 */
record AlipayCredentials(
        String appId, String sellerId, PrivateKey ours, PublicKey alipays, Map<String, String> certificateFields) {
    private static final String RSA_SIGNATURES = "1.2.840.113549.1.1";

    /** Throws a refusal that names the field at fault. */
    static AlipayCredentials of(AlipayKeys keys) {
        String appId = keys.appId().strip();
        String sellerId = keys.sellerId().strip();
        if (!appId.matches("\\d{16,32}")) {
            throw Refusal.badField("appId", "must be the application's id of 16 digits");
        }
        if (!sellerId.matches("2088\\d{12}")) {
            throw Refusal.badField("sellerId", "must be the merchant's id of 16 digits, which starts with 2088");
        }
        PrivateKey ours = Rsa.privateKey("privateKey", keys.privateKey());
        if (keys.alipayPublicKey() != null) {
            if (keys.appCertificate() != null || keys.alipayCertificate() != null || keys.rootCertificate() != null) {
                throw Refusal.badField("alipayPublicKey", "cannot be given together with certificates");
            }
            return new AlipayCredentials(
                    appId,
                    sellerId,
                    ours,
                    notOurs("alipayPublicKey", Rsa.publicKey("alipayPublicKey", keys.alipayPublicKey()), ours),
                    Map.of());
        }
        X509Certificate app =
                certificates("appCertificate", keys.appCertificate()).getFirst();
        if (!Rsa.arePair(ours, app.getPublicKey())) {
            throw Refusal.badField("appCertificate", "does not belong to the private key");
        }
        PublicKey alipays = certificates("alipayCertificate", keys.alipayCertificate())
                .getFirst()
                .getPublicKey();
        String roots = certificates("rootCertificate", keys.rootCertificate()).stream()
                .filter(root -> root.getSigAlgOID().startsWith(RSA_SIGNATURES))
                .map(AlipayCredentials::serial)
                .collect(Collectors.joining("_"));
        return new AlipayCredentials(
                appId,
                sellerId,
                ours,
                notOurs("alipayCertificate", alipays, ours),
                Map.of("app_cert_sn", serial(app), "alipay_root_cert_sn", roots));
    }

    /** What a signature covers: the fields that have a value, sorted by name. */
    static String joined(Map<String, String> fields, Function<String, String> encoding) {
        return new TreeMap<>(fields)
                .entrySet().stream()
                        .filter(field -> !field.getValue().isEmpty())
                        .map(field -> field.getKey() + "=" + encoding.apply(field.getValue()))
                        .collect(Collectors.joining("&"));
    }

    private static List<X509Certificate> certificates(String field, @Nullable String pem) {
        if (pem == null) {
            throw Refusal.badField(field, "is needed unless alipayPublicKey is given");
        }
        return Rsa.certificates(field, pem);
    }

    private static PublicKey notOurs(String field, PublicKey key, PrivateKey ours) {
        if (Rsa.arePair(ours, key)) {
            throw Refusal.badField(field, "is the application's own; enter Alipay's, which is shown beside it");
        }
        return key;
    }

    /** Alipay's name for a certificate. */
    private static String serial(X509Certificate certificate) {
        return Digests.hex(
                "MD5",
                (certificate.getIssuerX500Principal().getName() + certificate.getSerialNumber()).getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return appId;
    }
}
