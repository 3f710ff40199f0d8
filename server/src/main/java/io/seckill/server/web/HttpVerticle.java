package io.seckill.server.web;

import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.VerticleBase;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.impl.http1.Http1ServerConnection;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.ServerSSLOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One event loop's HTTP servers and connections. The instances of a node share their listening sockets. */
public final class HttpVerticle extends VerticleBase {
    private static final Duration DRAIN = Duration.ofSeconds(5);
    private static final int MAX_REQUEST_LINE_BYTES = 4096;

    /** The cookies of the merchant's whole domain come with each request. */
    private static final int MAX_HEADER_BYTES = 16 * 1024;

    private final List<Listeners.Socket> sockets;
    private final Dispatcher dispatcher;
    private final @Nullable KeyCertOptions certificate;
    private final Load.LoopWatcher watcher;
    private final Load load;
    private final List<HttpServer> servers = new ArrayList<>();
    private final Set<Peer> peers = new HashSet<>();
    private int requests;
    private long sweptNanos = System.nanoTime();

    HttpVerticle(
            List<Listeners.Socket> sockets,
            Dispatcher dispatcher,
            @Nullable KeyCertOptions certificate,
            Load.LoopWatcher watcher) {
        this.watcher = watcher;
        this.sockets = sockets;
        this.dispatcher = dispatcher;
        this.certificate = certificate;
        load = dispatcher.door.load();
    }

    /** The event loops and transport of a node, and of the benchmark's yardstick. */
    public static VertxOptions vertxOptions() {
        return new VertxOptions()
                .setEventLoopPoolSize(Runtime.getRuntime().availableProcessors())
                .setPreferNativeTransport(true);
    }

    @Override
    public Future<?> start() {
        tickLater();
        return Future.all(sockets.stream().map(this::listen).toList());
    }

    private Future<HttpServer> listen(Listeners.Socket socket) {
        HttpServerOptions options = new HttpServerOptions()
                .setHttp2ClearTextEnabled(false)
                .setPerFrameWebSocketCompressionSupported(false)
                .setPerMessageWebSocketCompressionSupported(false)
                .setMaxInitialLineLength(MAX_REQUEST_LINE_BYTES)
                .setMaxHeaderSize(MAX_HEADER_BYTES)
                .setTcpKeepAlive(true)
                .setAcceptBacklog(65_535);
        if (certificate != null) {
            options.setSsl(true).setUseAlpn(false).setKeyCertOptions(certificate);
        }
        // A client's fault is its own to see, and its text may hold a secret, so none reaches the log.
        HttpServer server = vertx.createHttpServer(options)
                .exceptionHandler(ignored -> {})
                .connectionHandler(connection -> accept(connection, socket))
                .requestHandler(request -> request.connection().close());
        servers.add(server);
        return server.listen(socket.askedPort(), socket.host())
                .onSuccess(listening -> socket.boundPort().set(listening.actualPort()))
                .recover(failure -> Future.failedFuture(socket.cannotListen(failure)));
    }

    /**
     * Gives the connection a handler of its own, in place of the server's. That saves looking its peer up for each
     * request, and brings us the unknown versions of HTTP that Vert.x would answer with an empty 501.
     */
    private void accept(HttpConnection accepted, Listeners.Socket socket) {
        Http1ServerConnection connection = (Http1ServerConnection) accepted;
        Peer peer = new Peer(connection, dispatcher.proxies, dispatcher.limits, socket.servesAdmin());
        peers.add(peer);
        load.connections.incrementAndGet();
        var unused = connection.channelHandlerContext().channel().closeFuture().addListener(closed -> {
            peers.remove(peer);
            load.connections.decrementAndGet();
            peer.closed();
        });
        if (socket.forShoppers() && (dispatcher.limits.full() || !peer.claimShare())) {
            peer.cut();
            return;
        }
        Handler<HttpServerRequest> handler = request -> {
            requests++;
            dispatcher.handle(request, peer);
        };
        connection.handler(handler);
        connection.invalidRequestHandler(handler);
    }

    private void tickLater() {
        long dueNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Load.TICK_MILLIS);
        vertx.setTimer(Load.TICK_MILLIS, ignored -> {
            long nowNanos = System.nanoTime();
            tickLater();
            watcher.tick(TimeUnit.NANOSECONDS.toMillis(Math.max(0, nowNanos - dueNanos)), requests);
            requests = 0;
            if (nowNanos - sweptNanos >= TimeUnit.SECONDS.toNanos(1)) {
                sweptNanos = nowNanos;
                new ArrayList<>(peers).forEach(Peer::secondPassed);
            }
        });
    }

    /** New connections get the new certificate. */
    void renew(KeyCertOptions renewed) {
        context.runOnContext(ignored ->
                servers.forEach(server -> server.updateSSLOptions(new ServerSSLOptions().setKeyCertOptions(renewed))));
    }

    @Override
    public Future<?> stop() {
        return Future.join(
                servers.stream().map(server -> server.shutdown(DRAIN)).toList());
    }
}
