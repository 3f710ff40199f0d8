package io.seckill.server.platform;

import io.vertx.core.Context;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.ThreadingModel;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;

/** A verticle on virtual threads. Several instances may serve one {@link Desk}, which then uses that many cores. */
public class DeskVerticle extends VerticleBase {
    protected final Desk desk;

    public DeskVerticle(Desk desk) {
        this.desk = desk;
    }

    public static DeploymentOptions options() {
        return new DeploymentOptions().setThreadingModel(ThreadingModel.VIRTUAL_THREAD);
    }

    @Override
    public final void init(Vertx vertx, Context context) {
        super.init(vertx, context);
        desk.join(context);
    }

    /** Vert.x undeploys a verticle's children before the verticle, and its jobs would take that for an outage. */
    public final void stopJobs() {
        desk.stopJobs();
    }

    @Override
    public final Future<?> stop() {
        return desk.close();
    }
}
