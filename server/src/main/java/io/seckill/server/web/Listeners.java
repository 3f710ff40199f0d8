package io.seckill.server.web;

import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.SettingsException;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Vertx;
import io.vertx.core.net.KeyCertOptions;
import java.time.Duration;
import java.util.List;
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
    private static final String LOOPBACK = "127.0.0.1";

    /** A free port that is neither of those in {@link Socket#askedPort}. */
    private static final int PASSING_PORT = -3;

    public static final class CannotListen extends RuntimeException {
        private static final long serialVersionUID = 1;

        CannotListen(String message, Throwable cause) {
            super(message, cause);
        }
    }

    /** The admin port serves the shoppers' routes too, so that a console needs one address, and limits no connections. */
    record Socket(String host, int port, boolean forShoppers, boolean servesAdmin, AtomicInteger boundPort) {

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

    private final Vertx vertx;
    private final List<Socket> sockets;
    private final List<HttpVerticle> verticles = new CopyOnWriteArrayList<>();
    private final String deployment;
    private volatile @Nullable Tls tls;

    public Listeners(Platform platform, Routes routes, Door door) {
        this(
                platform,
                new Dispatcher(
                        platform.settings(), Proxies.from(platform.settings()), routes, door, platform.workers()),
                sockets(platform.settings()),
                Tls.read(platform.settings()).orElse(null),
                door.load().watchers);
    }

    /** A passing listener for the node's own calls: plain, on a free port, with no admin API, and its lag sheds nothing. */
    public static Listeners onLoopback(Platform platform, Routes routes, Door door) {
        return new Listeners(
                platform,
                new Dispatcher(platform.settings(), new Proxies(LOOPBACK), routes, door, platform.workers()),
                List.of(new Socket(LOOPBACK, PASSING_PORT, true, false, new AtomicInteger())),
                null,
                Load.UNWATCHED);
    }

    private Listeners(
            Platform platform,
            Dispatcher dispatcher,
            List<Socket> sockets,
            @Nullable Tls first,
            Supplier<Load.LoopWatcher> watchers) {
        vertx = platform.vertx();
        this.sockets = sockets;
        tls = first;
        KeyCertOptions certificate = first == null ? null : first.options(vertx);
        DeploymentOptions onePerCore =
                new DeploymentOptions().setInstances(Runtime.getRuntime().availableProcessors());
        deployment = Futures.await(vertx.deployVerticle(
                        () -> {
                            HttpVerticle verticle = new HttpVerticle(sockets, dispatcher, certificate, watchers.get());
                            verticles.add(verticle);
                            return verticle;
                        },
                        onePerCore)
                .toCompletionStage());
        if (first != null) {
            platform.every("tls-renewal", Duration.ofSeconds(2), () -> renew(platform.settings()));
        }
    }

    private static List<Socket> sockets(Settings settings) {
        boolean apart = settings.optional(ADMIN_PORT).isPresent();
        Socket shop = new Socket(settings.host(), settings.port(), true, !apart, new AtomicInteger());
        if (!apart) {
            return List.of(shop);
        }
        int port = settings.number(ADMIN_PORT, 0, 0, 65_535);
        if (port != 0 && port == shop.port) {
            throw new SettingsException(ADMIN_PORT, "must differ from SECKILL_PORT");
        }
        String host = settings.optional("SECKILL_ADMIN_HOST").orElse(LOOPBACK);
        return List.of(shop, new Socket(host, port, false, true, new AtomicInteger()));
    }

    /** Files that are half replaced fail the check, and the old certificate serves until they are whole. */
    private void renew(Settings settings) {
        Tls.read(settings).filter(files -> !files.equals(tls)).ifPresent(files -> {
            KeyCertOptions certificate = files.options(vertx);
            verticles.forEach(verticle -> verticle.renew(certificate));
            tls = files;
            LOG.info("Took up the new TLS certificate");
        });
    }

    public int port() {
        return sockets.get(0).boundPort.get();
    }

    /** Where staff are served: {@link #port} unless they have one of their own. */
    public int adminPort() {
        return sockets.get(sockets.size() - 1).boundPort.get();
    }

    /** {@code https} or {@code http}, for both ports. */
    public String scheme() {
        return tls == null ? "http" : "https";
    }

    @Override
    public void close() {
        vertx.undeploy(deployment).await();
    }
}
