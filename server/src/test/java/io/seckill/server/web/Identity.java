package io.seckill.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.fixture.Answer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A self-signed certificate, and a client's context that trusts it alone. */
public record Identity(Path folder, String chain, String key, SSLContext client) {

    public static Identity elliptic(Path folder) throws IOException, InterruptedException, GeneralSecurityException {
        return make(folder, "ec -pkeyopt ec_paramgen_curve:P-256");
    }

    static Identity rsa(Path folder) throws IOException, InterruptedException, GeneralSecurityException {
        return make(folder, "rsa:2048");
    }

    private static Identity make(Path folder, String kind)
            throws IOException, InterruptedException, GeneralSecurityException {
        String command = "openssl req -x509 -nodes -days 2 -subj /CN=localhost -keyout new.key -out new.pem -newkey ";
        Process openssl = new ProcessBuilder((command + kind).split(" "))
                .directory(folder.toFile())
                .start();
        assertThat(openssl.waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        try (InputStream pem = Files.newInputStream(folder.resolve("new.pem"))) {
            store.setCertificateEntry(
                    "node", CertificateFactory.getInstance("X.509").generateCertificate(pem));
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext client = SSLContext.getInstance("TLS");
        client.init(null, trust.getTrustManagers(), null);
        return new Identity(
                folder,
                Files.readString(folder.resolve("new.pem")),
                Files.readString(folder.resolve("new.key")),
                client);
    }

    /** Writes the files, and gives the settings that name them. */
    public Map<String, String> install() throws IOException {
        return Map.of(
                Tls.CHAIN, Files.writeString(folder.resolve("chain.pem"), chain).toString(),
                Tls.KEY, Files.writeString(folder.resolve("key.pem"), key).toString());
    }

    /** Over HTTP/1.1, on a new connection. */
    Answer call(int port, String methodAndPath, String... headers) throws IOException {
        try (RawConnection connection =
                new RawConnection(client.getSocketFactory().createSocket("127.0.0.1", port))) {
            return connection.call(methodAndPath, headers);
        }
    }
}
