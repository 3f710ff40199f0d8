package io.seckill.server.http;

import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Settings;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.concurrent.atomic.AtomicInteger;

/** A node's listening sockets. */
public final class Listeners implements AutoCloseable {

    public static final class CannotListen extends RuntimeException {
        private static final long serialVersionUID = 1;

        CannotListen(String message, Throwable cause) {
            super(message, cause);
        }
    }

    private final Vertx vertx;
    private final AtomicInteger port = new AtomicInteger();
    private final String deployment;

    public Listeners(Platform platform, Routes routes, Door door) {
        vertx = platform.vertx();
        Settings settings = platform.settings();
        String address = settings.host() + ":" + settings.port();
        Dispatcher dispatcher = new Dispatcher(routes, door, platform.workers());
        DeploymentOptions onePerCore =
                new DeploymentOptions().setInstances(Runtime.getRuntime().availableProcessors());
        deployment = Futures.await(vertx.deployVerticle(() -> new HttpVerticle(settings, dispatcher, port), onePerCore)
                .recover(failure -> Future.failedFuture(new CannotListen(
                        "Cannot listen on " + address + " (" + failure.getMessage() + "); choose another port",
                        failure)))
                .toCompletionStage());
    }

    public int port() {
        return port.get();
    }

    @Override
    public void close() {
        vertx.undeploy(deployment).await();
    }
}
