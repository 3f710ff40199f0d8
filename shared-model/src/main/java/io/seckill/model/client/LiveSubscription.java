package io.seckill.model.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.model.Json;
import io.seckill.model.live.LiveFrame;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A stream of live frames. One thread reads it, and any thread may close it. */
public final class LiveSubscription implements AutoCloseable {
    private static final String DATA = "data:";
    private static final int SILENCE_SECONDS = 10;
    private static final int MAX_UNREAD = 600;

    private final InputStream body;

    /** An empty one marks the end. */
    private final BlockingQueue<Optional<LiveFrame>> frames = new LinkedBlockingQueue<>();

    private final Thread reader = Thread.ofVirtual().name("live-subscription").unstarted(this::read);
    private volatile boolean closed;

    LiveSubscription(InputStream body) {
        this.body = body;
        // A thread of its own, because a read of the body has no deadline and a frozen server would hold it for ever.
        reader.start();
    }

    /**
     * Blocks for the next frame. Empty once the stream is over: closed, cut, silent for ten seconds, or ended by the
     * server, as it is when the token runs out. Subscribing again renews the session.
     */
    public Optional<LiveFrame> next() {
        try {
            Optional<LiveFrame> frame = closed ? null : frames.poll(SILENCE_SECONDS, TimeUnit.SECONDS);
            if (frame != null && frame.isPresent()) {
                return frame;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        close();
        return Optional.empty();
    }

    private void read() {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(body, UTF_8))) {
            for (String line = lines.readLine(); line != null && frames.size() < MAX_UNREAD; line = lines.readLine()) {
                if (line.startsWith(DATA)) {
                    frames.add(Optional.of(Json.read(line.substring(DATA.length()), LiveFrame.class)));
                }
            }
        } catch (IOException | UncheckedIOException expected) {
            // A stream that was cut ends like any other.
        } finally {
            frames.add(Optional.empty());
        }
    }

    @Override
    public void close() {
        closed = true;
        frames.add(Optional.empty());
        try {
            body.close();
        } catch (IOException expected) {
            // Nothing is left to release.
        }
        reader.interrupt();
    }
}
