package io.seckill.sim.bench;

import io.seckill.sim.harness.ChildJvm;
import io.seckill.sim.harness.HarnessFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A self-signed P-256 certificate for 127.0.0.1. There is one for the whole process, whose Java clients trust it. */
record Certificate(Path chain, Path key) {
    private static final String REQUEST = "openssl req -x509 -nodes -days 30 -subj /CN=bench -newkey ec"
            + " -pkeyopt ec_paramgen_curve:P-256 -addext subjectAltName=IP:127.0.0.1";

    /** Call it before Java's first HTTP client is made, which takes the trust of that moment. */
    static Certificate makeAndTrust() throws IOException, InterruptedException {
        Certificate made = new Certificate(temporary(".pem"), temporary(".key"));
        List<String> command = new ArrayList<>(List.of(REQUEST.split(" ")));
        command.addAll(List.of("-out", made.chain.toString(), "-keyout", made.key.toString()));
        ChildJvm.run(command);
        try (InputStream pem = Files.newInputStream(made.chain)) {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            store.setCertificateEntry(
                    "bench", CertificateFactory.getInstance("X.509").generateCertificate(pem));
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            SSLContext.setDefault(context);
        } catch (GeneralSecurityException e) {
            throw new HarnessFailure("The benchmark's certificate cannot be trusted: " + e.getMessage());
        }
        return made;
    }

    private static Path temporary(String suffix) throws IOException {
        Path file = Files.createTempFile("seckill-bench", suffix);
        file.toFile().deleteOnExit();
        return file;
    }
}
