package io.seckill.server.http;

import io.seckill.server.platform.Settings;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One event loop's HTTP server. The instances of a node share one listening socket. */
public final class HttpVerticle extends VerticleBase {
    private static final Duration DRAIN = Duration.ofSeconds(5);

    /** Vert.x gives all servers that ask for the same negative port one free port. */
    private static final int SHARED_FREE_PORT = -1;

    private final Settings settings;
    private final Dispatcher dispatcher;
    private final AtomicInteger boundPort;
    private @Nullable HttpServer server;

    public HttpVerticle(Settings settings, Dispatcher dispatcher, AtomicInteger boundPort) {
        this.settings = settings;
        this.dispatcher = dispatcher;
        this.boundPort = boundPort;
    }

    /** The event loops and transport of a node, and of the benchmark's yardstick. */
    public static VertxOptions vertxOptions() {
        return new VertxOptions()
                .setEventLoopPoolSize(Runtime.getRuntime().availableProcessors())
                .setPreferNativeTransport(true);
    }

    @Override
    public Future<?> start() {
        HttpServerOptions options = new HttpServerOptions()
                .setHttp2ClearTextEnabled(false)
                .setPerFrameWebSocketCompressionSupported(false)
                .setPerMessageWebSocketCompressionSupported(false)
                .setAcceptBacklog(65_535)
                .setIdleTimeout(120);
        server = vertx.createHttpServer(options).requestHandler(dispatcher);
        return server.listen(settings.port() == 0 ? SHARED_FREE_PORT : settings.port(), settings.host())
                .onSuccess(listening -> boundPort.set(listening.actualPort()));
    }

    @Override
    public Future<?> stop() {
        return server == null ? Future.succeededFuture() : server.shutdown(DRAIN);
    }
}
