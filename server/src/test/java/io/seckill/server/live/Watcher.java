package io.seckill.server.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.client.AdminClient;
import io.seckill.model.client.LiveApi;
import io.seckill.model.client.LiveSubscription;
import io.seckill.model.live.LiveFrame;
import io.seckill.model.live.Outcomes;
import io.seckill.server.fixture.TestNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** A live stream as the console reads it, with all the frames that it has had. */
final class Watcher implements AutoCloseable {
    private static final int MAX_FRAMES = 60;

    private final LiveSubscription subscription;
    private final List<LiveFrame> frames = new ArrayList<>();

    Watcher(TestNode node, String saleId) {
        subscription = client(node).subscribe(saleId);
    }

    static LiveApi client(TestNode node) {
        return AdminClient.withToken(node.url(), node.admin().token()).live();
    }

    /** Reads to the end of a stream that must have one. */
    static void drain(LiveSubscription subscription) {
        for (int i = 0; subscription.next().isPresent(); i++) {
            assertThat(i).as("frames of a stream that should have ended").isLessThan(MAX_FRAMES);
        }
    }

    LiveFrame until(Predicate<LiveFrame> wanted) {
        for (int i = 0; i < MAX_FRAMES; i++) {
            LiveFrame frame = subscription.next().orElseThrow();
            frames.add(frame);
            if (wanted.test(frame)) {
                return frame;
            }
        }
        throw new AssertionError("No frame was as wanted; the last was " + frames.get(frames.size() - 1));
    }

    long sum(ToLongFunction<Outcomes> outcome) {
        return frames.stream().map(LiveFrame::requests).mapToLong(outcome).sum();
    }

    void untilEnded() {
        drain(subscription);
    }

    @Override
    public void close() {
        subscription.close();
    }
}
