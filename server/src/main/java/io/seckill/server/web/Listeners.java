package io.seckill.server.web;

import static java.util.Objects.requireNonNull;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.ssl.OpenSsl;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.SettingsException;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientAgent;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.net.OpenSSLEngineOptions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A node's listening sockets. */
public final class Listeners implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);
    private static final String ADMIN_PORT = "SECKILL_ADMIN_PORT";
    private static final String ADMIN_HOST = "SECKILL_ADMIN_HOST";
    private static final String ADMIN_PLAIN = "SECKILL_ADMIN_PLAIN";
    private static final String LOOPBACK = "127.0.0.1";

    /** Free ports that are none of those in {@link Socket#askedPort}. */
    private static final int PASSING_PORT = -3;

    private static final int PASSING_SECURE_PORT = -4;

    public static final class CannotListen extends RuntimeException {
        private static final long serialVersionUID = 1;

        CannotListen(String message, Throwable cause) {
            super(message, cause);
        }
    }

    /** The admin port serves the shoppers' routes too, so that a console needs one address, and limits no connections. */
    record Socket(
            String host, int port, boolean forShoppers, boolean servesAdmin, boolean secure, AtomicInteger boundPort) {

        /** Vert.x gives all servers that ask for the same negative port one free port. */
        int askedPort() {
            return port != 0 ? port : forShoppers ? -1 : -2;
        }

        CannotListen cannotListen(Throwable failure) {
            return new CannotListen(
                    "Cannot listen on " + host + ":" + port + " (" + failure.getMessage() + "); choose another port",
                    failure);
        }
    }

    /** What the TLS contexts are built from. */
    private record Keys(Tls files, TicketKeys tickets) {
        static Optional<Keys> read(Settings settings) {
            return Tls.read(settings)
                    .map(files -> new Keys(files, TicketKeys.at(settings.secrets(), System.currentTimeMillis())));
        }
    }

    private final Vertx vertx;
    private final List<Socket> sockets;
    private final List<WebVerticle> verticles = new CopyOnWriteArrayList<>();
    private final Map<Socket, TlsContext> contexts = new ConcurrentHashMap<>();
    private final String deployment;
    private volatile @Nullable Keys keys;

    /** The inbox is where the routes that await are run. */
    public static Listeners open(Vertx vertx, Settings settings, Routes routes, Door door, Inbox inbox, Desk desk) {
        Keys keys = Keys.read(settings).orElse(null);
        Listeners listeners = new Listeners(
                vertx,
                routes,
                new Dispatcher(settings, Proxies.from(settings), door, inbox),
                sockets(settings, keys != null),
                keys,
                door.load().watchers);
        if (keys != null) {
            desk.every(
                    "tls-renewal",
                    Duration.ofSeconds(2),
                    () -> Keys.read(settings).ifPresent(listeners::renew));
        }
        return listeners;
    }

    /**
     * A passing listener for the node's own calls: on a free port, with no admin API, and its lag sheds nothing. It is
     * plain. A node that has a certificate opens a second port with it, for {@link #secureClient}.
     */
    public static Listeners onLoopback(Vertx vertx, Settings settings, Routes routes, Door door, Inbox inbox) {
        Keys keys = Keys.read(settings).orElse(null);
        Socket plain = new Socket(LOOPBACK, PASSING_PORT, true, false, false, new AtomicInteger());
        Socket secure = new Socket(LOOPBACK, PASSING_SECURE_PORT, true, false, true, new AtomicInteger());
        return new Listeners(
                vertx,
                routes,
                new Dispatcher(settings, new Proxies(LOOPBACK), door, inbox),
                keys == null ? List.of(plain) : List.of(plain, secure),
                keys,
                Load.UNWATCHED);
    }

    private Listeners(
            Vertx vertx,
            Routes routes,
            Dispatcher dispatcher,
            List<Socket> sockets,
            @Nullable Keys first,
            Supplier<Load.LoopWatcher> watchers) {
        this.vertx = vertx;
        this.sockets = sockets;
        keys = first;
        if (first != null) {
            Tls.Identity identity = first.files.identity(vertx);
            sockets.stream()
                    .filter(Socket::secure)
                    .forEach(socket ->
                            contexts.put(socket, new TlsContext(identity, first.tickets, tls -> arrive(tls, socket))));
        }
        DeploymentOptions onePerCore =
                new DeploymentOptions().setInstances(Runtime.getRuntime().availableProcessors());
        deployment = vertx.deployVerticle(
                        () -> {
                            WebVerticle verticle =
                                    new WebVerticle(sockets, routes, dispatcher, this::transport, watchers.get());
                            verticles.add(verticle);
                            return verticle;
                        },
                        onePerCore)
                .await();
    }

    private HttpServerOptions transport(Socket socket) {
        TlsContext context = contexts.get(socket);
        return context == null
                ? new HttpServerOptions()
                : new HttpServerOptions()
                        .setSsl(true)
                        .setUseAlpn(true)
                        .setSslEngineOptions(context.asEngine())
                        // Vert.x insists on a certificate, though it is the context's that serves.
                        .setKeyCertOptions(requireNonNull(keys).files.options());
    }

    private void arrive(ChannelHandlerContext tls, Socket socket) {
        for (WebVerticle verticle : verticles) {
            if (verticle.admitSecure(tls, socket)) {
                return;
            }
        }
        throw new IllegalStateException("A connection came on no web verticle's event loop");
    }

    private static List<Socket> sockets(Settings settings, boolean secure) {
        boolean apart = settings.optional(ADMIN_PORT).isPresent();
        Socket shop = new Socket(settings.host(), settings.port(), true, !apart, secure, new AtomicInteger());
        if (!apart) {
            return List.of(shop);
        }
        int port = settings.number(ADMIN_PORT, 0, 0, 65_535);
        if (port != 0 && port == shop.port) {
            throw new SettingsException(ADMIN_PORT, "must differ from SECKILL_PORT");
        }
        String host = settings.optional(ADMIN_HOST).orElse(LOOPBACK);
        // The certificate is for the public name, which the end of an SSH tunnel does not have.
        boolean plain = settings.flag(ADMIN_PLAIN);
        if (plain && !host.equals(LOOPBACK)) {
            throw new SettingsException(
                    ADMIN_PLAIN, "would send passwords unencrypted to " + host + "; unset " + ADMIN_HOST);
        }
        return List.of(shop, new Socket(host, port, false, true, secure && !plain, new AtomicInteger()));
    }

    /** Files that are half replaced fail the check, and the old certificate serves until they are whole. */
    private void renew(Keys now) {
        Keys before = requireNonNull(keys);
        if (!now.equals(before)) {
            Tls.Identity identity = now.files.identity(vertx);
            contexts.values().forEach(context -> context.replace(identity, now.tickets));
            keys = now;
            if (!now.files.equals(before.files)) {
                LOG.info("Took up the new TLS certificate");
            }
        }
    }

    public int port() {
        return sockets.get(0).boundPort.get();
    }

    /** For a listener {@link #onLoopback} that has a certificate. The client believes it unchecked, since it is our own. */
    public HttpClientAgent secureClient(HttpVersion version) {
        return vertx.createHttpClient(new HttpClientOptions()
                .setDefaultHost(LOOPBACK)
                .setDefaultPort(sockets.getLast().boundPort.get())
                .setSsl(true)
                .setSslEngineOptions(OpenSsl.isAvailable() ? new OpenSSLEngineOptions() : null)
                .setTrustAll(true)
                .setVerifyHost(false)
                .setUseAlpn(true)
                .setProtocolVersion(version));
    }

    public static boolean haveCertificate(Settings settings) {
        return settings.optional(Tls.CHAIN).isPresent();
    }

    @Override
    public void close() {
        vertx.undeploy(deployment).await();
        for (Socket socket : sockets) {
            Optional.ofNullable(contexts.remove(socket)).ifPresent(TlsContext::release);
        }
    }
}
