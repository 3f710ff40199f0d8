package io.seckill.server.payment.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.server.platform.Refusal;
import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** RSA with SHA-256, and keys as merchants paste them: PEM, or its bare Base64. A bad key is refused by its field's name. */
public final class Rsa {
    private static final String ALGORITHM = "SHA256withRSA";
    private static final int MIN_BITS = 2048;
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----");

    private Rsa() {}

    public static PrivateKey privateKey(String field, String text) {
        try {
            return strong(field, KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(decode(text))));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw Refusal.badField(
                    field, "must be a whole RSA private key in PKCS #8, whose PEM starts with BEGIN PRIVATE KEY");
        }
    }

    public static PublicKey publicKey(String field, String text) {
        try {
            return strong(field, KeyFactory.getInstance("RSA").generatePublic(new X509EncodedKeySpec(decode(text))));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw Refusal.badField(field, "must be a whole RSA public key, whose PEM starts with BEGIN PUBLIC KEY");
        }
    }

    /** Those of a PEM file that have RSA keys: at least one. Alipay's roots include one that the JDK cannot read. */
    public static List<X509Certificate> certificates(String field, String pem) {
        List<X509Certificate> found = CERTIFICATE
                .matcher(pem)
                .results()
                .flatMap(block -> certificate(block.group()).stream())
                .toList();
        if (found.isEmpty()) {
            throw Refusal.badField(field, "must be a whole RSA certificate, which starts with BEGIN CERTIFICATE");
        }
        return found;
    }

    public static Optional<X509Certificate> certificate(String pem) {
        try {
            return Optional.of((X509Certificate) CertificateFactory.getInstance("X.509")
                            .generateCertificate(new ByteArrayInputStream(decode(pem))))
                    .filter(certificate -> certificate.getPublicKey() instanceof RSAKey);
        } catch (CertificateException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    public static boolean arePair(PrivateKey secret, PublicKey open) {
        return ((RSAKey) secret).getModulus().equals(((RSAKey) open).getModulus());
    }

    /** In Base64. */
    public static String sign(PrivateKey key, String text) {
        try {
            Signature signature = Signature.getInstance(ALGORITHM);
            signature.initSign(key);
            signature.update(text.getBytes(UTF_8));
            return Base64.getEncoder().encodeToString(signature.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public static boolean verifies(PublicKey key, String text, String signature) {
        try {
            Signature check = Signature.getInstance(ALGORITHM);
            check.initVerify(key);
            check.update(text.getBytes(UTF_8));
            return check.verify(Base64.getDecoder().decode(signature));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return false;
        }
    }

    private static byte[] decode(String text) {
        return Base64.getDecoder().decode(text.replaceAll("-----[A-Z ]+-----|\\s", ""));
    }

    private static <K> K strong(String field, K key) {
        if (((RSAKey) key).getModulus().bitLength() < MIN_BITS) {
            throw Refusal.badField(field, "must have at least " + MIN_BITS + " bits");
        }
        return key;
    }
}
