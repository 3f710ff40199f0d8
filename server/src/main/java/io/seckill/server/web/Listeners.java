package io.seckill.server.web;

import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Inbox;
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
    private final List<WebVerticle> verticles = new CopyOnWriteArrayList<>();
    private final String deployment;
    private volatile @Nullable Tls tls;

    /** The inbox is where the routes that await are run. */
    public static Listeners open(Vertx vertx, Settings settings, Routes routes, Door door, Inbox inbox, Desk desk) {
        Listeners listeners = new Listeners(
                vertx,
                routes,
                new Dispatcher(settings, Proxies.from(settings), door, inbox),
                sockets(settings),
                Tls.read(settings).orElse(null),
                door.load().watchers);
        if (listeners.tls != null) {
            desk.every("tls-renewal", Duration.ofSeconds(2), () -> listeners.renew(settings));
        }
        return listeners;
    }

    /** A passing listener for the node's own calls: plain, on a free port, with no admin API, and its lag sheds nothing. */
    public static Listeners onLoopback(Vertx vertx, Settings settings, Routes routes, Door door, Inbox inbox) {
        return new Listeners(
                vertx,
                routes,
                new Dispatcher(settings, new Proxies(LOOPBACK), door, inbox),
                List.of(new Socket(LOOPBACK, PASSING_PORT, true, false, new AtomicInteger())),
                null,
                Load.UNWATCHED);
    }

    private Listeners(
            Vertx vertx,
            Routes routes,
            Dispatcher dispatcher,
            List<Socket> sockets,
            @Nullable Tls first,
            Supplier<Load.LoopWatcher> watchers) {
        this.vertx = vertx;
        this.sockets = sockets;
        tls = first;
        KeyCertOptions certificate = first == null ? null : first.options(vertx);
        DeploymentOptions onePerCore =
                new DeploymentOptions().setInstances(Runtime.getRuntime().availableProcessors());
        deployment = vertx.deployVerticle(
                        () -> {
                            WebVerticle verticle =
                                    new WebVerticle(sockets, routes, dispatcher, certificate, watchers.get());
                            verticles.add(verticle);
                            return verticle;
                        },
                        onePerCore)
                .await();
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

    @Override
    public void close() {
        vertx.undeploy(deployment).await();
    }
}
