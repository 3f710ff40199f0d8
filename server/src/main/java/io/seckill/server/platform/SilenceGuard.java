package io.seckill.server.platform;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Closes a connection whose peer has said nothing for too long after being written to. It is the breaker for a frozen
 * Redis: calls then fail at once, until a new connection gets an answer.
 */
final class SilenceGuard extends ChannelDuplexHandler {
    private static final long CHECK_MILLIS = 250;

    private final long allowedChecks;
    private boolean awaitingAnswer;

    /** Counted, not timed, so that a pause of this process is not taken for the peer's. */
    private int silentChecks;

    SilenceGuard(Duration limit) {
        allowedChecks = limit.toMillis() / CHECK_MILLIS;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        var checks = context.executor()
                .scheduleWithFixedDelay(
                        () -> {
                            if (awaitingAnswer && ++silentChecks >= allowedChecks) {
                                var unused = context.close();
                            }
                        },
                        CHECK_MILLIS,
                        CHECK_MILLIS,
                        TimeUnit.MILLISECONDS);
        var unused = context.channel().closeFuture().addListener(closed -> checks.cancel(false));
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) throws Exception {
        awaitingAnswer = true;
        super.write(context, message, promise);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
        awaitingAnswer = false;
        silentChecks = 0;
        super.channelRead(context, message);
    }
}
