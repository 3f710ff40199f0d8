package io.seckill.server.acme;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.seckill.db.Disk;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.util.encoders.DecoderException;
import org.shredzone.acme4j.util.KeyPairUtils;

/** What a home keeps of one authority: its account's key, and a file for each name. */
record CertificateFolder(Path folder) {
    private static final int ACCOUNT_KEY_BITS = 2048;

    record Validity(Instant from, Instant until) {
        Duration length() {
            return Duration.between(from, until);
        }
    }

    /** The chain and then its key. They share a file, so that no crash can leave one of them replaced. */
    Path file(Domain domain) {
        return folder.resolve(domain + ".pem");
    }

    /** Empty if there is no certificate, or none that can be read. */
    Optional<Validity> validity(Domain domain) {
        try (PEMParser pem = new PEMParser(Files.newBufferedReader(file(domain), US_ASCII))) {
            return pem.readObject() instanceof X509CertificateHolder leaf
                    ? Optional.of(new Validity(
                            leaf.getNotBefore().toInstant(), leaf.getNotAfter().toInstant()))
                    : Optional.empty();
        } catch (IOException | DecoderException missingOrDamaged) {
            return Optional.empty();
        }
    }

    void store(Domain domain, List<X509Certificate> chain, PrivateKey key) {
        try {
            StringWriter text = new StringWriter();
            try (JcaPEMWriter pem = new JcaPEMWriter(text)) {
                for (X509Certificate certificate : chain) {
                    pem.writeObject(certificate);
                }
                pem.writeObject(new JcaPKCS8Generator(key, null));
            }
            replace(file(domain), text.toString());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + file(domain) + ": " + e, e);
        }
    }

    /** Made on first use. */
    KeyPair accountKey() {
        Path file = folder.resolve("account.key");
        try {
            if (!Files.exists(file)) {
                StringWriter text = new StringWriter();
                KeyPairUtils.writeKeyPair(KeyPairUtils.createKeyPair(ACCOUNT_KEY_BITS), text);
                replace(file, text.toString());
            }
            try (Reader reader = Files.newBufferedReader(file, US_ASCII)) {
                return KeyPairUtils.readKeyPair(reader);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot use " + file + ": " + e, e);
        }
    }

    private void replace(Path file, String text) throws IOException {
        Files.createDirectories(folder);
        Disk.replace(file, text);
    }
}
