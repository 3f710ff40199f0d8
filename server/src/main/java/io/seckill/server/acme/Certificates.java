package io.seckill.server.acme;

import io.seckill.server.platform.Settings;
import io.seckill.server.platform.Troubles;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;

/**
 * Keeps a valid certificate in a file of the home, from which the node takes it up. It has a Vert.x of its own, since the
 * first certificate is needed before a node can listen.
 */
public final class Certificates implements AutoCloseable {
    public static final String HTTP_PORT = "SECKILL_HTTP_PORT";
    private static final String FOLDER = "certificates";
    /** A timer does not notice that the clock has been set, or that the machine has slept. */
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);

    private final Vertx vertx = Vertx.vertx(new VertxOptions()
            .setEventLoopPoolSize(1)
            .setWorkerPoolSize(1)
            .setMaxWorkerExecuteTime(10)
            .setMaxWorkerExecuteTimeUnit(TimeUnit.MINUTES));
    private final Domain domain;
    private final Authority authority;
    private final CertificateFolder folder;
    private final CertificateFolder.Validity first;

    /** Opens the HTTP port, and asks for a certificate unless the home has one, however old. Blocks. */
    public Certificates(Domain domain, Path home, Settings settings, VerificationFiles files) {
        this.domain = domain;
        try {
            HttpPort port = new HttpPort(settings.required("SECKILL_PUBLIC_URL").replaceFirst("/+$", ""), files);
            authority = new Authority(vertx, settings, port);
            // By authority, so that a certificate from a trial one does not stay when the real one is named.
            folder = new CertificateFolder(home.resolve(FOLDER).resolve(authority.host()));
            port.listen(vertx, settings.host(), Integer.parseInt(settings.required(HTTP_PORT)));
            first = folder.validity(domain).orElseGet(this::obtain);
        } catch (RuntimeException e) {
            vertx.close().await();
            throw e;
        }
    }

    /** Whether this home has ever been started as a live shop. */
    public static boolean areIn(Path home) {
        return Files.isDirectory(home.resolve(FOLDER));
    }

    /** A PEM file of the chain and its key. */
    public Path file() {
        return folder.file(domain);
    }

    public void keepRenewed(Troubles troubles, InstantSource clock) {
        renewInTime(new Renewal(domain, first, this::obtain, troubles, clock));
    }

    private void renewInTime(Renewal renewal) {
        vertx.executeBlocking(renewal::renewIfDue)
                .onSuccess(left -> vertx.setTimer(
                        Math.clamp(left.toMillis(), 1, LONGEST_WAIT.toMillis()), _ -> renewInTime(renewal)));
    }

    private CertificateFolder.Validity obtain() {
        KeyPair key = newKey();
        folder.store(domain, authority.issue(domain, folder.accountKey(), key), key.getPrivate());
        return folder.validity(domain).orElseThrow();
    }

    /** Of the keys that every browser takes, this kind makes the cheapest handshakes. */
    private static KeyPair newKey() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        vertx.close().await();
    }
}
