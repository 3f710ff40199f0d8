package io.seckill.sim.bench;

import io.vertx.core.Deployable;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.PemKeyCertOptions;
import java.nio.file.Path;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;

/** The yardstick: a node's event loops and transport, answering a fixed JSON body and doing nothing else. */
final class Bare {
    private static final Buffer BODY = Buffer.buffer("{\"status\":\"ok\"}");
    private static final CharSequence JSON = HttpHeaders.createOptimized("application/json");

    private Bare() {}

    /** The arguments are the port and, for HTTPS, the files of a certificate and its key. */
    public static void main(String[] args) throws SSLException {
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
        if (args.length > 1) {
            http.setSsl(true)
                    .setUseAlpn(true)
                    .setSslEngineOptions(BoringSsl.engine(BoringSsl.server(Path.of(args[1]), Path.of(args[2]))))
                    .setKeyCertOptions(
                            new PemKeyCertOptions().setCertPath(args[1]).setKeyPath(args[2]));
        }
        Supplier<Deployable> server = () -> _ -> vertx.createHttpServer(http)
                .requestHandler(request -> request.response()
                        .putHeader(HttpHeaders.CONTENT_TYPE, JSON)
                        .end(BODY))
                .listen(port, "127.0.0.1");
        vertx.deployVerticle(server, new DeploymentOptions().setInstances(options.getEventLoopPoolSize()))
                .await();
    }
}
