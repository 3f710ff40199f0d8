package io.seckill.sim.bench;

import io.vertx.core.Deployable;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerOptions;
import java.util.function.Supplier;

/** The yardstick: a node's event loops and transport, answering a fixed JSON body and doing nothing else. */
final class Bare {
    private static final Buffer BODY = Buffer.buffer("{\"status\":\"ok\"}");
    private static final CharSequence JSON = HttpHeaders.createOptimized("application/json");

    private Bare() {}

    public static void main(String[] args) {
        int port = Integer.parseInt(args[0]);
        VertxOptions options = new VertxOptions()
                .setEventLoopPoolSize(Runtime.getRuntime().availableProcessors())
                .setPreferNativeTransport(true);
        Vertx vertx = Vertx.vertx(options);
        // The node's HTTP options that save work, so that the yardstick is not the slower for lack of them.
        HttpServerOptions http = new HttpServerOptions()
                .setHttp2ClearTextEnabled(false)
                .setPerFrameWebSocketCompressionSupported(false)
                .setPerMessageWebSocketCompressionSupported(false);
        Supplier<Deployable> server = () -> _ -> vertx.createHttpServer(http)
                .requestHandler(request -> request.response()
                        .putHeader(HttpHeaders.CONTENT_TYPE, JSON)
                        .end(BODY))
                .listen(port, "127.0.0.1");
        vertx.deployVerticle(server, new DeploymentOptions().setInstances(options.getEventLoopPoolSize()))
                .await();
    }
}
