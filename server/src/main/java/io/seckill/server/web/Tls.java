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
import java.util.Optional;
import javax.net.ssl.X509KeyManager;

/** The contents of a certificate chain's PEM file and of its key's. */
record Tls(Buffer chain, Buffer key) {
    private static final String CHAIN = "SECKILL_TLS_CERT";
    private static final String KEY = "SECKILL_TLS_KEY";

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

    /** Checks the pair, which would otherwise fail at each handshake and never in the log. */
    PemKeyCertOptions options(Vertx vertx) {
        PemKeyCertOptions options = new PemKeyCertOptions().setCertValue(chain).setKeyValue(key);
        boolean matches;
        try {
            matches = keyMatches(
                    (X509KeyManager) options.getKeyManagerFactory(vertx).getKeyManagers()[0],
                    options.loadKeyStore(vertx).aliases().nextElement());
        } catch (Exception e) {
            throw new SettingsException(
                    CHAIN, "and " + KEY + " must be a PEM certificate and its unencrypted key: " + e.getMessage());
        }
        if (!matches) {
            throw new SettingsException(KEY, "is not the key of the first certificate in " + CHAIN);
        }
        return options;
    }

    private static boolean keyMatches(X509KeyManager keys, String alias) throws GeneralSecurityException {
        PrivateKey key = keys.getPrivateKey(alias);
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(keys.getCertificateChain(alias)[0].getPublicKey());
        return signature.verify(signed);
    }
}
