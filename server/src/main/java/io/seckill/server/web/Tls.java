package io.seckill.server.web;

import io.seckill.server.platform.Settings;
import io.seckill.server.platform.SettingsException;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.util.Optional;
import javax.net.ssl.X509KeyManager;

/** The contents of a certificate chain's PEM file and of its key's. */
record Tls(Buffer chain, Buffer key) {
    static final String CHAIN = "SECKILL_TLS_CERT";
    static final String KEY = "SECKILL_TLS_KEY";

    record Identity(PrivateKey key, X509Certificate[] chain) {}

    /** Empty when neither file is named. */
    static Optional<Tls> read(Settings settings) {
        return settings.optional(CHAIN).isEmpty() && settings.optional(KEY).isEmpty()
                ? Optional.empty()
                : Optional.of(new Tls(read(settings, CHAIN), read(settings, KEY)));
    }

    private static Buffer read(Settings settings, String name) {
        Path file = Path.of(settings.required(name));
        try {
            return Buffer.buffer(Files.readAllBytes(file));
        } catch (IOException e) {
            throw new SettingsException(name, "names " + file + ", which cannot be read");
        }
    }

    PemKeyCertOptions options() {
        return new PemKeyCertOptions().setCertValue(chain).setKeyValue(key);
    }

    /** Checks the pair, which would otherwise fail at each handshake and never in the log. */
    Identity identity(Vertx vertx) {
        PemKeyCertOptions options = options();
        try {
            X509KeyManager keys =
                    (X509KeyManager) options.getKeyManagerFactory(vertx).getKeyManagers()[0];
            String alias = options.loadKeyStore(vertx).aliases().nextElement();
            Identity identity = new Identity(keys.getPrivateKey(alias), keys.getCertificateChain(alias));
            if (keyMatches(identity.key, identity.chain[0])) {
                return identity;
            }
        } catch (Exception e) {
            throw new SettingsException(
                    CHAIN, "and " + KEY + " must be a PEM certificate and its unencrypted key: " + e.getMessage());
        }
        throw new SettingsException(KEY, "is not the key of the first certificate in " + CHAIN);
    }

    private static boolean keyMatches(PrivateKey key, X509Certificate certificate) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(certificate.getPublicKey());
        return signature.verify(signed);
    }
}
