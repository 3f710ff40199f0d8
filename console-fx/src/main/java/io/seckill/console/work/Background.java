package io.seckill.console.work;

import static io.seckill.console.text.Messages.tr;

import io.seckill.model.client.ApiException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The console's threads. A call that hangs holds one of its own, so it delays no other. */
public final class Background implements Runner, AutoCloseable {
    private static final int MAX_THREADS = 64;
    private static final System.Logger LOG = System.getLogger(Background.class.getName());

    private final Executor fxThread;
    private final ExecutorService threads = new ThreadPoolExecutor(
            0,
            MAX_THREADS,
            30,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            Thread.ofPlatform().name("console-work").daemon().factory());

    public Background(Executor fxThread) {
        this.fxThread = fxThread;
    }

    @Override
    public <T> void run(Job<T> job, Consumer<T> done, Consumer<Failure> failed) {
        try {
            threads.execute(() -> {
                try {
                    T result = job.call();
                    onFxThread(() -> done.accept(result));
                } catch (IOException | RuntimeException e) {
                    if (!(e instanceof IOException || e instanceof UncheckedIOException || e instanceof ApiException)) {
                        LOG.log(System.Logger.Level.ERROR, "Unexpected failure", e);
                    }
                    onFxThread(() -> failed.accept(Failure.of(e)));
                }
            });
        } catch (RejectedExecutionException e) {
            onFxThread(() -> failed.accept(new Failure(tr("Too many calls are waiting for the server."), null, false)));
        }
    }

    public void onFxThread(Runnable report) {
        if (!threads.isShutdown()) {
            fxThread.execute(report);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
