package io.seckill.server.web;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.ssl.ApplicationProtocolNames;
import io.netty.handler.ssl.SslHandler;
import io.seckill.model.ErrorCode;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.VerticleBase;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.impl.HttpServerConnection;
import io.vertx.core.http.impl.http1.Http1ServerConnection;
import io.vertx.core.internal.ContextInternal;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One event loop's HTTP servers, router and connections. The instances of a node share their listening sockets. */
public final class WebVerticle extends VerticleBase {
    private static final Duration DRAIN = Duration.ofSeconds(5);
    private static final String DECODER = "httpDecoder";

    private final List<Listeners.Socket> sockets;
    private final Routes routes;
    private final Dispatcher dispatcher;
    private final Function<Listeners.Socket, HttpServerOptions> transport;
    private final Load.LoopWatcher watcher;
    private final List<HttpServer> servers = new ArrayList<>();
    private final List<Routes.Place> places;
    private final List<Routes.Place> ahead;
    private final Set<Peer> peers = Collections.newSetFromMap(new IdentityHashMap<>());
    private volatile @Nullable Handshakes handshakes;
    private int requests;
    private long sweptNanos = System.nanoTime();

    WebVerticle(
            List<Listeners.Socket> sockets,
            Routes routes,
            Dispatcher dispatcher,
            Function<Listeners.Socket, HttpServerOptions> transport,
            Load.LoopWatcher watcher) {
        this.watcher = watcher;
        this.routes = routes;
        places = routes.inOrder();
        ahead = places.stream().filter(place -> place.first().isAheadOfRouter()).toList();
        this.sockets = sockets;
        this.dispatcher = dispatcher;
        this.transport = transport;
    }

    @Override
    public Future<?> start() {
        handshakes = new Handshakes(((ContextInternal) context).nettyEventLoop());
        Router router = Router.router(vertx);
        for (Routes.Place place : places) {
            PathTemplate path = place.first().template();
            (path.parameters().isEmpty() ? router.route(place.first().path()) : router.routeWithRegex(path.regex()))
                    .useNormalizedPath(false)
                    .handler(routing -> {
                        if (!serve(routing.request(), peerOf(routing.request()), place)) {
                            routing.next();
                        }
                    });
        }
        Handler<RoutingContext> notFound = routing -> dispatcher.handle(
                routing.request(),
                peerOf(routing.request()),
                routes.ofUnmatched(routing.request()),
                Dispatcher.NO_PARAMETERS);
        router.errorHandler(404, notFound);
        // The router refuses an empty path, which is merely unknown, and a request with no valid Host.
        router.errorHandler(400, routing -> {
            if ("".equals(routing.request().path())) {
                notFound.handle(routing);
            } else {
                dispatcher.refuseHead(routing.request(), peerOf(routing.request()), ErrorCode.MALFORMED_REQUEST);
            }
        });
        tickLater();
        return Future.all(sockets.stream().map(socket -> listen(socket, router)).toList());
    }

    private void handle(HttpServerRequest request, Peer peer, Router router) {
        requests++;
        ErrorCode fault = peer.called(request);
        if (fault != null) {
            dispatcher.refuseHead(request, peer, fault);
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

    private static Peer peerOf(HttpServerRequest request) {
        return ((HttpServerConnection) request.connection())
                .channelHandlerContext()
                .channel()
                .attr(Peer.OF_CHANNEL)
                .get();
    }

    private Future<HttpServer> listen(Listeners.Socket socket, Router router) {
        HttpServerOptions options = transport
                .apply(socket)
                .setHttp2ClearTextEnabled(false)
                .setPerFrameWebSocketCompressionSupported(false)
                .setPerMessageWebSocketCompressionSupported(false)
                .setTcpKeepAlive(true)
                .setAcceptBacklog(65_535);
        Http2Streams.configure(options);
        // A client's fault is its own to see, and its text may hold a secret, so none reaches the log.
        HttpServer server = vertx.createHttpServer(options)
                .exceptionHandler(_ -> {})
                .connectionHandler(connection -> accept((HttpServerConnection) connection, socket, router))
                .requestHandler(request -> handle(request, peerOf(request), router));
        servers.add(server);
        return server.listen(socket.askedPort(), socket.host())
                .onSuccess(listening -> socket.boundPort().set(listening.actualPort()))
                .recover(failure -> Future.failedFuture(socket.cannotListen(failure)));
    }

    /** Counts a new connection. Null if there was no room for it, and it has been closed. */
    private @Nullable Peer admit(Channel channel, Listeners.Socket socket) {
        Peer peer = new Peer(channel, socket, dispatcher);
        channel.attr(Peer.OF_CHANNEL).set(peer);
        peers.add(peer);
        boolean fits = peer.weigh(0);
        var _ = channel.closeFuture().addListener(_ -> {
            peers.remove(peer);
            peer.closed();
        });
        if (!fits) {
            peer.cut();
        }
        return fits ? peer : null;
    }

    /** Takes a TLS connection before its handshake, unless it is another event loop's. */
    boolean admitSecure(ChannelHandlerContext tls, Listeners.Socket socket) {
        Handshakes line = handshakes;
        if (line == null || !line.areOf(tls.channel().eventLoop())) {
            return false;
        }
        Peer peer = admit(tls.channel(), socket);
        if (peer != null) {
            line.pace(tls, !socket.forShoppers(), peer::handshakeBegan);
            SslHandler handler = (SslHandler) tls.handler();
            var _ = handler.handshakeFuture().addListener(handshake -> {
                if (handshake.isSuccess() && ApplicationProtocolNames.HTTP_2.equals(handler.applicationProtocol())) {
                    tls.pipeline().addAfter(tls.name(), "frames", new FrameMeter(dispatcher.unfinishedHeads));
                }
            });
        }
        return true;
    }

    private void accept(HttpServerConnection accepted, Listeners.Socket socket, Router router) {
        ChannelHandlerContext channel = accepted.channelHandlerContext();
        Peer peer = socket.secure() ? channel.channel().attr(Peer.OF_CHANNEL).get() : admit(channel.channel(), socket);
        if (peer == null) {
            return;
        }
        if (accepted instanceof Http1ServerConnection connection) {
            peer.speaksHttp1(channel);
            channel.pipeline().replace(DECODER, DECODER, new LimitedDecoder(dispatcher.unfinishedHeads));
            // A handler of its own brings us the unknown versions of HTTP, which Vert.x would answer with an empty 501.
            Handler<HttpServerRequest> handler = request -> handle(request, peer, router);
            connection.handler(handler);
            connection.invalidRequestHandler(handler);
        } else {
            peer.speaksHttp2(channel);
        }
    }

    private void tickLater() {
        long dueNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Load.TICK_MILLIS);
        vertx.setTimer(Load.TICK_MILLIS, _ -> {
            long nowNanos = System.nanoTime();
            tickLater();
            watcher.tick(
                    TimeUnit.NANOSECONDS.toMillis(Math.max(0, nowNanos - dueNanos)),
                    requests + requireNonNull(handshakes).takeCount());
            requests = 0;
            if (nowNanos - sweptNanos >= TimeUnit.SECONDS.toNanos(1)) {
                sweptNanos = nowNanos;
                new ArrayList<>(peers).forEach(Peer::secondPassed);
            }
        });
    }

    @Override
    public Future<?> stop() {
        return Future.join(
                servers.stream().map(server -> server.shutdown(DRAIN)).toList());
    }
}
