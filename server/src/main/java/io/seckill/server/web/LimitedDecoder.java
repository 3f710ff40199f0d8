package io.seckill.server.web;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.netty.util.AsciiString;
import io.seckill.model.ErrorCode;
import io.vertx.core.http.Http1ServerConfig;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.impl.http1.VertxHttpRequestDecoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Vert.x limits a request's head in bytes alone, though each line costs the heap far more than its text. This decoder also
 * limits the lines, trailers included, and what all the large requests that have yet to arrive whole may hold between them.
 */
final class LimitedDecoder extends VertxHttpRequestDecoder {
    static final int MAX_LINES = 100;
    static final int MAX_REQUEST_LINE_BYTES = 4096;

    /** The cookies of the merchant's whole domain come with each request. */
    static final int MAX_HEADER_BYTES = 16 * 1024;

    private static final int HEAP_BYTES_PER_LINE = 150;

    private final UnfinishedHead head;
    private int lines;
    private long textBytes;

    LimitedDecoder(Upload.Budget budget) {
        super(new Http1ServerConfig()
                .setMaxInitialLineLength(MAX_REQUEST_LINE_BYTES)
                .setMaxHeaderSize(MAX_HEADER_BYTES));
        head = new UnfinishedHead(budget);
    }

    static @Nullable ErrorCode faultOf(HttpServerRequest request) {
        return switch (request.decoderResult().cause()) {
            case null -> request.version() == null ? ErrorCode.MALFORMED_REQUEST : null;
            case TooLongHttpLineException _ -> ErrorCode.URI_TOO_LONG;
            case TooLongHttpHeaderException _ -> ErrorCode.HEADERS_TOO_LARGE;
            default -> ErrorCode.MALFORMED_REQUEST;
        };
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
        if (!head.resize(textBytes + (long) lines * HEAP_BYTES_PER_LINE)) {
            var _ = channel.close();
        }
    }

    @Override
    protected void handlerRemoved0(ChannelHandlerContext channel) throws Exception {
        head.resize(0);
        super.handlerRemoved0(channel);
    }
}
