package io.seckill.server.web;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.handler.ssl.SslHandler;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;

/**
 * One event loop's TLS handshakes. Each costs as much as dozens of answers, so they wait in line, and the loop turns
 * to its open connections after every slice of them. The line is bounded by the limits on connections and their silence.
 */
final class Handshakes {
    private static final long MIN_SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
    private static final long MAX_SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final Deque<Handshake> urgent = new ArrayDeque<>();
    private final Deque<Handshake> others = new ArrayDeque<>();
    private final EventLoop loop;
    private boolean scheduled;
    private long yieldedNanos;
    private int begun;

    Handshakes(EventLoop loop) {
        this.loop = loop;
    }

    boolean areOf(EventLoop other) {
        return loop.equals(other);
    }

    /** Holds back what the TLS handler would read, until the handshake is over. */
    void pace(ChannelHandlerContext tls, boolean goesFirst, Runnable whenBegun) {
        tls.pipeline().addFirst("handshake", new Handshake((SslHandler) tls.handler(), goesFirst, whenBegun));
    }

    /** How many were begun since this was last asked. */
    int takeCount() {
        int count = begun;
        begun = 0;
        return count;
    }

    /** Unlike a task that is simply queued, one that is scheduled lets the loop read its sockets first. */
    private void schedule() {
        if (!scheduled) {
            scheduled = true;
            yieldedNanos = System.nanoTime();
            var _ = loop.schedule(this::runSlice, 0, TimeUnit.NANOSECONDS);
        }
    }

    /** A slice is as long as the other work before it, so that neither starves. */
    private void runSlice() {
        scheduled = false;
        long startNanos = System.nanoTime();
        long sliceNanos = Math.clamp(startNanos - yieldedNanos, MIN_SLICE_NANOS, MAX_SLICE_NANOS);
        while (!urgent.isEmpty() || !others.isEmpty()) {
            if (System.nanoTime() - startNanos >= sliceNanos) {
                schedule();
                return;
            }
            (urgent.isEmpty() ? others : urgent).remove().advance();
        }
    }

    private final class Handshake extends ChannelInboundHandlerAdapter {
        private final Deque<ByteBuf> unread = new ArrayDeque<>(2);
        private final SslHandler tls;
        private final boolean goesFirst;
        private final Runnable whenBegun;
        private boolean hasBegun;

        @SuppressWarnings("NullAway.Init") // Set when it joins the pipeline.
        private ChannelHandlerContext context;

        Handshake(SslHandler tls, boolean goesFirst, Runnable whenBegun) {
            this.tls = tls;
            this.goesFirst = goesFirst;
            this.whenBegun = whenBegun;
        }

        @Override
        public void handlerAdded(ChannelHandlerContext added) {
            context = added;
        }

        @Override
        public void channelRead(ChannelHandlerContext ignored, Object message) {
            ByteBuf bytes = (ByteBuf) message;
            if (unread.isEmpty()) {
                // Work that is half done is finished before more is begun.
                (goesFirst || hasBegun ? urgent : others).add(this);
                schedule();
            }
            unread.add(bytes);
            if (unread.size() > 1 || !bytes.isWritable()) {
                // The rest waits in the socket, not in our memory.
                context.channel().config().setAutoRead(false);
            }
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext ignored) {}

        void advance() {
            if (!context.channel().isActive()) {
                return;
            }
            if (!hasBegun) {
                hasBegun = true;
                begun++;
                whenBegun.run();
            }
            context.channel().config().setAutoRead(true);
            while (!unread.isEmpty()) {
                context.fireChannelRead(unread.remove());
            }
            context.fireChannelReadComplete();
            if (tls.handshakeFuture().isSuccess() && !context.isRemoved()) {
                context.pipeline().remove(this);
            }
        }

        @Override
        public void handlerRemoved(ChannelHandlerContext ignored) {
            while (!unread.isEmpty()) {
                unread.remove().release();
            }
        }
    }
}
