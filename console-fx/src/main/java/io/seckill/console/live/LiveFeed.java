package io.seckill.console.live;

import io.seckill.console.session.Connection;
import io.seckill.model.client.ApiException;
import io.seckill.model.client.LiveSubscription;
import io.seckill.model.live.LiveFrame;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Follows one sale's stream on a thread of its own, subscribing again whenever it breaks, until it is closed. */
final class LiveFeed implements AutoCloseable {
    private static final long RETRY_MILLIS = 1000;

    private final Connection connection;
    private final String saleId;
    private final Consumer<LiveFrame> listener;
    private final Thread thread = Thread.ofVirtual().name("live-feed").unstarted(this::follow);
    private volatile boolean closed;

    /** The listener is called on the FX thread. */
    LiveFeed(Connection connection, String saleId, Consumer<LiveFrame> listener) {
        this.connection = connection;
        this.saleId = saleId;
        this.listener = listener;
        thread.start();
    }

    private void follow() {
        while (!closed) {
            try (LiveSubscription stream = connection.client().live().subscribe(saleId)) {
                for (Optional<LiveFrame> next = stream.next(); next.isPresent() && !closed; next = stream.next()) {
                    deliver(next.get());
                }
            } catch (ApiException | UncheckedIOException e) {
                // The screen marks its figures as stale for as long as no frame comes.
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RETRY_MILLIS));
        }
    }

    private void deliver(LiveFrame frame) {
        connection.onFxThread(() -> {
            if (!closed) {
                listener.accept(frame);
            }
        });
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
    }
}
