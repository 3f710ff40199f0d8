package io.seckill.server.web;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.util.AsciiString;
import io.vertx.core.http.Http1ServerConfig;
import io.vertx.core.http.impl.http1.VertxHttpRequestDecoder;
import java.util.List;

/**
 * Vert.x limits a request's head in bytes alone, though each line costs the heap far more than its text. This decoder also
 * limits the lines, trailers included, and what all the large requests that have yet to arrive whole may hold between them.
 */
final class LimitedDecoder extends VertxHttpRequestDecoder {
    static final int MAX_LINES = 100;

    private static final int HEAP_BYTES_PER_LINE = 150;
    /** A browser's request fits, so no flood of large ones can keep it out. */
    private static final int FREE_BYTES = 8 * 1024;

    private final Upload.Budget budget;
    private int lines;
    private long textBytes;
    private long chargedBytes;

    LimitedDecoder(Http1ServerConfig limits, Upload.Budget budget) {
        super(limits);
        this.budget = budget;
    }

    @Override
    protected AsciiString splitHeaderName(byte[] line, int start, int length) {
        if (++lines > MAX_LINES) {
            throw new TooLongHttpHeaderException("More than " + MAX_LINES + " header lines");
        }
        return super.splitHeaderName(line, start, length);
    }

    @Override
    protected void decode(ChannelHandlerContext channel, ByteBuf in, List<Object> out) throws Exception {
        int before = in.readerIndex();
        super.decode(channel, in, out);
        Object last = out.isEmpty() ? null : out.getLast();
        if (last instanceof LastHttpContent) {
            lines = 0;
            textBytes = 0;
        } else if (!(last instanceof HttpContent)) {
            textBytes += in.readerIndex() - before;
        }
        if (!charge(Math.max(0, textBytes + (long) lines * HEAP_BYTES_PER_LINE - FREE_BYTES))) {
            var _ = channel.close();
        }
    }

    @Override
    protected void handlerRemoved0(ChannelHandlerContext channel) throws Exception {
        charge(0);
        super.handlerRemoved0(channel);
    }

    private boolean charge(long bytes) {
        long more = bytes - chargedBytes;
        chargedBytes = bytes;
        return more == 0 || budget.heldBytes().addAndGet(more) <= budget.maxBytes() || more < 0;
    }
}
