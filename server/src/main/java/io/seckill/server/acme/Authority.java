package io.seckill.server.acme;

import static java.util.Objects.requireNonNullElse;

import io.seckill.server.partner.WebUrl;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.SettingsException;
import io.vertx.core.Vertx;
import io.vertx.core.net.PemTrustOptions;
import java.net.URI;
import java.net.http.HttpClient;
import java.security.KeyPair;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.shredzone.acme4j.AccountBuilder;
import org.shredzone.acme4j.Authorization;
import org.shredzone.acme4j.Order;
import org.shredzone.acme4j.Problem;
import org.shredzone.acme4j.Session;
import org.shredzone.acme4j.Status;
import org.shredzone.acme4j.challenge.Http01Challenge;
import org.shredzone.acme4j.connector.NetworkSettings;
import org.shredzone.acme4j.exception.AcmeException;
import org.shredzone.acme4j.exception.AcmeLazyLoadingException;
import org.shredzone.acme4j.exception.AcmeNetworkException;
import org.shredzone.acme4j.exception.AcmeProtocolException;
import org.shredzone.acme4j.exception.AcmeRateLimitedException;
import org.shredzone.acme4j.provider.GenericAcmeProvider;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A certificate authority that speaks ACME, and checks a name by calling its port 80. */
final class Authority {
    private static final Logger LOG = LoggerFactory.getLogger(Authority.class);
    private static final String DIRECTORY = "SECKILL_ACME_URL";
    private static final String TRUSTED = "SECKILL_ACME_CA";
    private static final String LETS_ENCRYPT = "https://acme-v02.api.letsencrypt.org/directory";
    private static final Duration STEP_DEADLINE = Duration.ofSeconds(90);
    private static final Duration DEADLINE = Duration.ofMinutes(5);

    private final Vertx vertx;
    private final URI directory;
    private final HttpClient.Builder clients = HttpClient.newBuilder();
    private final HttpPort httpPort;

    Authority(Vertx vertx, Settings settings, HttpPort httpPort) {
        this.vertx = vertx;
        this.httpPort = httpPort;
        directory = WebUrl.parse(settings.optional(DIRECTORY).orElse(LETS_ENCRYPT))
                .filter(WebUrl::isSecure)
                .orElseThrow(() -> new SettingsException(DIRECTORY, "expected the https:// URL of an ACME directory"));
        settings.optional(TRUSTED).map(this::trusting).ifPresent(clients::sslContext);
    }

    private SSLContext trusting(String file) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            PemTrustOptions authorities = new PemTrustOptions().addCertPath(file);
            context.init(null, authorities.getTrustManagerFactory(vertx).getTrustManagers(), null);
            return context;
        } catch (Exception e) {
            throw new SettingsException(TRUSTED, "names " + file + ", which cannot be read as PEM certificates");
        }
    }

    String host() {
        return directory.getHost();
    }

    /** Gives the chain for {@code key}, or throws {@link NoCertificate}. Blocks. */
    List<X509Certificate> issue(Domain domain, KeyPair account, KeyPair key) {
        HttpClient client = clients.build();
        // A request's own timeout ends when the head of its answer has come.
        long deadline = vertx.setTimer(DEADLINE.toMillis(), _ -> client.shutdownNow());
        try {
            return order(domain, account, key, new Session(directory, new GenericAcmeProvider() {
                @Override
                public HttpClient createHttpClient(NetworkSettings unused) {
                    return client;
                }
            }));
        } catch (AcmeException | AcmeProtocolException e) {
            throw explain(domain, e);
        } catch (AcmeLazyLoadingException e) {
            throw explain(domain, requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new NoCertificate(domain, "the shop is stopping");
        } finally {
            vertx.cancelTimer(deadline);
            client.shutdownNow();
        }
    }

    private List<X509Certificate> order(Domain domain, KeyPair account, KeyPair key, Session session)
            throws AcmeException, InterruptedException {
        LOG.info(
                "Asking {} for a certificate for {}. With --domain you accept its terms: {}",
                host(),
                domain,
                session.getMetadata().getTermsOfService().map(URI::toString).orElse("it names none"));
        // An authority answers a key that it knows with that key's account.
        Order order = new AccountBuilder()
                .useKeyPair(account)
                .agreeToTermsOfService()
                .createLogin(session)
                .newOrder()
                .domain(domain.name())
                .create();
        for (Authorization authorization : order.getAuthorizations()) {
            if (authorization.getStatus() != Status.VALID) {
                prove(domain, authorization);
            }
        }
        if (order.waitUntilReady(STEP_DEADLINE) == Status.READY) {
            order.execute(key);
        }
        if (order.waitForCompletion(STEP_DEADLINE) != Status.VALID) {
            throw refusal(domain, order.getError());
        }
        return order.getCertificate().getCertificateChain();
    }

    private void prove(Domain domain, Authorization authorization) throws AcmeException, InterruptedException {
        Http01Challenge challenge = authorization
                .findChallenge(Http01Challenge.class)
                .orElseThrow(() -> new NoCertificate(domain, host() + " does not check names over HTTP (http-01)"));
        httpPort.answerChallenge(challenge.getToken(), challenge.getAuthorization());
        challenge.trigger();
        if (challenge.waitForCompletion(STEP_DEADLINE) != Status.VALID) {
            throw refusal(domain, challenge.getError());
        }
    }

    private NoCertificate refusal(Domain domain, Optional<Problem> problem) {
        String type = problem.map(found -> found.getType().toString()).orElse("");
        String cause = switch (type.substring(type.lastIndexOf(':') + 1)) {
            case "dns", "connection" ->
                "the name does not lead here. Check its A and AAAA records, and that port 80 is open to the internet.";
            case "unauthorized", "incorrectResponse" ->
                "the name leads to another server. Point its A and AAAA records at this machine.";
            case "caa" -> "the name's CAA records do not allow this authority.";
            default -> "the authority refused it.";
        };
        return new NoCertificate(
                domain,
                cause + problem.map(found -> " " + host() + " says: " + found).orElse(""));
    }

    private NoCertificate explain(Domain domain, Throwable failure) {
        return switch (failure) {
            case AcmeRateLimitedException limited ->
                new NoCertificate(
                        domain,
                        host() + " has been asked too often: " + limited.getMessage(),
                        limited.getRetryAfter().orElse(Instant.MIN));
            case AcmeNetworkException _
            when failure.getCause() instanceof SSLException tls ->
                new NoCertificate(
                        domain,
                        directory + " is not trusted (" + tls.getMessage() + "). " + TRUSTED
                                + " names those that signed a private authority's own certificate.");
            case AcmeNetworkException _ ->
                new NoCertificate(domain, "cannot reach " + directory + " (" + failure.getCause() + ")");
            default -> new NoCertificate(domain, "asking " + directory + " failed: " + failure.getMessage());
        };
    }
}
