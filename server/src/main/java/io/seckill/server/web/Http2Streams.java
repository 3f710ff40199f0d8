package io.seckill.server.web;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http2.Http2Connection;
import io.netty.handler.codec.http2.Http2ConnectionAdapter;
import io.netty.handler.codec.http2.Http2ConnectionHandler;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2Exception;
import io.netty.handler.codec.http2.Http2FrameListenerDecorator;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.handler.codec.http2.Http2Stream;
import io.netty.util.AsciiString;
import io.seckill.model.ErrorCode;
import io.vertx.core.http.Http2Settings;
import io.vertx.core.http.HttpServerOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Holds the streams of one HTTP/2 connection to the limits that connections have, and shows each request to Vert.x as
 * HTTP/1.1 would have brought it.
 */
final class Http2Streams extends Http2FrameListenerDecorator {
    static final int MAX_OPEN = 100;
    static final int MAX_RESETS = 200;

    private static final int RESET_WINDOW_SECONDS = 30;

    /** Above our own limits with the 32 bytes that HTTP/2 adds for each field, so that those are answered in our words. */
    private static final int MAX_HEADER_LIST_BYTES = 24 * 1024;

    /** Nothing waits in it: a body is taken, or dropped, as it comes. */
    private static final int WINDOW_BYTES = 1 << 20;

    private static final class Stream {
        final int id;
        int idleSeconds;

        Stream(int id) {
            this.id = id;
        }
    }

    private final List<Stream> open = new ArrayList<>();
    private final ChannelHandlerContext channel;
    private final Http2ConnectionHandler handler;
    private final Peer peer;
    private int lastId;
    private @Nullable ErrorCode fault;

    static void configure(HttpServerOptions options) {
        options.setInitialSettings(new Http2Settings()
                        .setMaxConcurrentStreams(MAX_OPEN)
                        .setMaxHeaderListSize(MAX_HEADER_LIST_BYTES)
                        .setInitialWindowSize(WINDOW_BYTES))
                .setHttp2ConnectionWindowSize(WINDOW_BYTES)
                .setHttp2MultiplexImplementation(false)
                .setHttp2RstFloodMaxRstFramePerWindow(MAX_RESETS)
                .setHttp2RstFloodWindowDuration(RESET_WINDOW_SECONDS)
                .setHttp2RstFloodWindowDurationTimeUnit(TimeUnit.SECONDS);
    }

    static Http2Streams watch(ChannelHandlerContext channel, Peer peer) {
        Http2ConnectionHandler handler = (Http2ConnectionHandler) channel.handler();
        Http2Streams streams = new Http2Streams(channel, handler, peer);
        handler.decoder().frameListener(streams);
        Http2Connection connection = handler.connection();
        // Also for a client that never acknowledges our settings.
        connection.remote().maxActiveStreams(MAX_OPEN);
        connection.addListener(new Http2ConnectionAdapter() {
            @Override
            public void onStreamClosed(Http2Stream closed) {
                streams.open.removeIf(stream -> stream.id == closed.id());
                peer.weigh(streams.open.size());
            }
        });
        return streams;
    }

    private Http2Streams(ChannelHandlerContext channel, Http2ConnectionHandler handler, Peer peer) {
        super(handler.decoder().frameListener());
        this.channel = channel;
        this.handler = handler;
        this.peer = peer;
    }

    /** Netty brings every head here, whether it states a priority or not. */
    @Override
    public void onHeadersRead(
            ChannelHandlerContext context,
            int id,
            Http2Headers headers,
            int parent,
            short weight,
            boolean exclusive,
            int padding,
            boolean last)
            throws Http2Exception {
        boolean trailers = id <= lastId;
        if (!trailers) {
            lastId = id;
            open.add(new Stream(id));
            // Work goes on when its stream is reset, so the calls in hand have the same limit.
            if (!peer.weigh(open.size()) || peer.callsInHand() >= MAX_OPEN) {
                reset(id, Http2Error.REFUSED_STREAM);
                return;
            }
            joinCookies(headers);
            fault = faultOf(headers);
            if (headers.authority() != null && !headers.contains(HttpHeaderNames.HOST)) {
                headers.add(HttpHeaderNames.HOST, headers.authority());
            }
        }
        super.onHeadersRead(context, id, headers, parent, weight, exclusive, padding, last);
    }

    /** What is wrong with the head of the request that Vert.x is now handing over. */
    @Nullable
    ErrorCode fault() {
        return fault;
    }

    /** A browser sends a field for each cookie, and Vert.x would read only the first. */
    private static void joinCookies(Http2Headers headers) {
        List<CharSequence> cookies = headers.getAll(HttpHeaderNames.COOKIE);
        if (cookies.size() > 1) {
            headers.set(HttpHeaderNames.COOKIE, String.join("; ", cookies));
        }
    }

    private static @Nullable ErrorCode faultOf(Http2Headers headers) {
        CharSequence path = headers.path();
        if (path == null || AsciiString.indexOf(path, ' ', 0) >= 0) {
            return ErrorCode.MALFORMED_REQUEST;
        }
        if (path.length() > LimitedDecoder.MAX_REQUEST_LINE_BYTES) {
            return ErrorCode.URI_TOO_LONG;
        }
        int bytes = -path.length();
        for (Map.Entry<CharSequence, CharSequence> field : headers) {
            bytes += field.getKey().length() + field.getValue().length();
        }
        return bytes > LimitedDecoder.MAX_HEADER_BYTES || headers.size() > LimitedDecoder.MAX_LINES
                ? ErrorCode.HEADERS_TOO_LARGE
                : null;
    }

    /** A stream outlives its call when the client does not finish the request, or does not take the answer. */
    void secondPassed(int maxIdleSeconds) {
        for (Stream stream : List.copyOf(open)) {
            stream.idleSeconds = peer.hasCallOn(stream.id) ? 0 : stream.idleSeconds + 1;
            if (stream.idleSeconds > maxIdleSeconds) {
                reset(stream.id, Http2Error.CANCEL);
            }
        }
    }

    void reset(int id, Http2Error reason) {
        var _ = handler.resetStream(channel, id, reason.code(), channel.newPromise());
        handler.flush(channel);
    }

    /** Tells the client which of its requests were never looked at, and sends what is ready to go. */
    void goAway() {
        var _ = handler.goAway(
                channel, lastId, Http2Error.NO_ERROR.code(), channel.alloc().buffer(0), channel.newPromise());
        handler.flush(channel);
    }
}
