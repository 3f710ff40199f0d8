package io.seckill.server.web;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.VerticleBase;
import io.vertx.core.http.Http1ServerConfig;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.impl.http1.Http1ServerConnection;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.ServerSSLOptions;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One event loop's HTTP servers, router and connections. The instances of a node share their listening sockets. */
public final class WebVerticle extends VerticleBase {
    private static final Duration DRAIN = Duration.ofSeconds(5);
    private static final String DECODER = "httpDecoder";
    private static final int MAX_REQUEST_LINE_BYTES = 4096;

    /** The cookies of the merchant's whole domain come with each request. */
    private static final int MAX_HEADER_BYTES = 16 * 1024;

    private final List<Listeners.Socket> sockets;
    private final Dispatcher dispatcher;
    private final @Nullable KeyCertOptions certificate;
    private final Load.LoopWatcher watcher;
    private final Load load;
    private final List<HttpServer> servers = new ArrayList<>();
    private final List<Routes.Place> places;
    private final List<Routes.Place> ahead;
    private final IdentityHashMap<HttpConnection, Peer> peers = new IdentityHashMap<>();
    private int requests;
    private long sweptNanos = System.nanoTime();

    WebVerticle(
            List<Listeners.Socket> sockets,
            Routes routes,
            Dispatcher dispatcher,
            @Nullable KeyCertOptions certificate,
            Load.LoopWatcher watcher) {
        this.watcher = watcher;
        places = routes.inOrder();
        ahead = places.stream().filter(place -> place.first().isAheadOfRouter()).toList();
        this.sockets = sockets;
        this.dispatcher = dispatcher;
        this.certificate = certificate;
        load = dispatcher.door.load();
    }

    @Override
    public Future<?> start() {
        Router router = Router.router(vertx);
        for (Routes.Place place : places) {
            PathTemplate path = place.first().template();
            (path.parameters().isEmpty() ? router.route(place.first().path()) : router.routeWithRegex(path.regex()))
                    .useNormalizedPath(false)
                    .handler(routing -> {
                        if (!serve(routing.request(), peerOf(routing), place)) {
                            routing.next();
                        }
                    });
        }
        Handler<RoutingContext> notFound =
                routing -> dispatcher.handle(routing.request(), peerOf(routing), null, Dispatcher.NO_PARAMETERS);
        router.errorHandler(404, notFound);
        // The router refuses an empty path, which is merely unknown, and a request with no valid Host.
        router.errorHandler(400, routing -> {
            if ("".equals(routing.request().path())) {
                notFound.handle(routing);
            } else {
                dispatcher.refuseMalformed(routing.request(), peerOf(routing));
            }
        });
        tickLater();
        return Future.all(sockets.stream().map(socket -> listen(socket, router)).toList());
    }

    private void handle(HttpServerRequest request, Peer peer, Router router) {
        requests++;
        peer.called();
        if (request.version() == null || request.decoderResult().isFailure()) {
            dispatcher.refuseMalformed(request, peer);
            return;
        }
        for (int i = 0; i < ahead.size(); i++) {
            if (serve(request, peer, ahead.get(i))) {
                return;
            }
        }
        router.handle(request);
    }

    /** False if the request's path is not exactly this place's. */
    private boolean serve(HttpServerRequest request, Peer peer, Routes.Place place) {
        String[] parameters = place.first().template().read(requireNonNullElse(request.path(), ""));
        if (parameters != null) {
            dispatcher.handle(request, peer, place, parameters);
        }
        return parameters != null;
    }

    private Peer peerOf(RoutingContext routing) {
        return requireNonNull(peers.get(routing.request().connection()));
    }

    private Future<HttpServer> listen(Listeners.Socket socket, Router router) {
        HttpServerOptions options = new HttpServerOptions()
                .setHttp2ClearTextEnabled(false)
                .setPerFrameWebSocketCompressionSupported(false)
                .setPerMessageWebSocketCompressionSupported(false)
                .setTcpKeepAlive(true)
                .setAcceptBacklog(65_535);
        if (certificate != null) {
            options.setSsl(true).setUseAlpn(false).setKeyCertOptions(certificate);
        }
        // A client's fault is its own to see, and its text may hold a secret, so none reaches the log.
        HttpServer server = vertx.createHttpServer(options)
                .exceptionHandler(_ -> {})
                .connectionHandler(connection -> accept(connection, socket, router))
                .requestHandler(request -> request.connection().close());
        servers.add(server);
        return server.listen(socket.askedPort(), socket.host())
                .onSuccess(listening -> socket.boundPort().set(listening.actualPort()))
                .recover(failure -> Future.failedFuture(socket.cannotListen(failure)));
    }

    /**
     * Gives the connection a handler of its own, in place of the server's, which brings us the unknown
     * versions of HTTP that Vert.x would answer with an empty 501.
     */
    private void accept(HttpConnection accepted, Listeners.Socket socket, Router router) {
        Http1ServerConnection connection = (Http1ServerConnection) accepted;
        Peer peer = new Peer(connection, dispatcher.proxies, dispatcher.limits, socket.servesAdmin());
        peers.put(connection, peer);
        load.connections.incrementAndGet();
        var _ = connection.channelHandlerContext().channel().closeFuture().addListener(_ -> {
            peers.remove(connection);
            load.connections.decrementAndGet();
            peer.closed();
        });
        if (socket.forShoppers() && (dispatcher.limits.full() || !peer.claimShare())) {
            peer.cut();
            return;
        }
        Http1ServerConfig limits = new Http1ServerConfig()
                .setMaxInitialLineLength(MAX_REQUEST_LINE_BYTES)
                .setMaxHeaderSize(MAX_HEADER_BYTES);
        connection
                .channelHandlerContext()
                .pipeline()
                .replace(DECODER, DECODER, new LimitedDecoder(limits, dispatcher.unfinishedHeads));
        Handler<HttpServerRequest> handler = request -> handle(request, peer, router);
        connection.handler(handler);
        connection.invalidRequestHandler(handler);
    }

    private void tickLater() {
        long dueNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Load.TICK_MILLIS);
        vertx.setTimer(Load.TICK_MILLIS, _ -> {
            long nowNanos = System.nanoTime();
            tickLater();
            watcher.tick(TimeUnit.NANOSECONDS.toMillis(Math.max(0, nowNanos - dueNanos)), requests);
            requests = 0;
            if (nowNanos - sweptNanos >= TimeUnit.SECONDS.toNanos(1)) {
                sweptNanos = nowNanos;
                new ArrayList<>(peers.values()).forEach(Peer::secondPassed);
            }
        });
    }

    /** New connections get the new certificate. */
    void renew(KeyCertOptions renewed) {
        context.runOnContext(_ ->
                servers.forEach(server -> server.updateSSLOptions(new ServerSSLOptions().setKeyCertOptions(renewed))));
    }

    @Override
    public Future<?> stop() {
        return Future.join(
                servers.stream().map(server -> server.shutdown(DRAIN)).toList());
    }
}
