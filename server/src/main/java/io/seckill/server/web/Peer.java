package io.seckill.server.web;

import static java.util.Objects.requireNonNullElse;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundInvoker;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.util.AttributeKey;
import io.seckill.model.ErrorCode;
import io.vertx.core.http.HttpServerRequest;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One connection, from before its handshake, which only its event loop touches. Time is counted in {@link #secondPassed}
 * calls, so a pause of the whole process times nobody out.
 */
final class Peer {
    static final AttributeKey<Peer> OF_CHANNEL = AttributeKey.valueOf(Peer.class.getName());

    private static final IpAddress UNKNOWN = new IpAddress(0, 0);

    final IpAddress address;
    final boolean tls;
    final boolean proxy;
    final boolean seesAdmin;
    private final boolean limited;
    private final Channel channel;
    private final ConnectionLimits limits;
    private final Load load;
    private final List<Call> inHand = new ArrayList<>();
    private ChannelOutboundInvoker belowVertx;
    private @Nullable Http2Streams streams;

    /** How many connections it counts as: one for each open stream, and at least one until it is closed. */
    private int weight;

    private boolean counted;
    private boolean surplus;
    private boolean closed;
    private boolean hasCalled;
    private int silentSeconds;

    Peer(Channel channel, Listeners.Socket socket, Dispatcher dispatcher) {
        this.channel = channel;
        belowVertx = channel;
        limits = dispatcher.limits;
        load = dispatcher.door.load();
        seesAdmin = socket.servesAdmin();
        limited = socket.forShoppers();
        tls = socket.secure();
        // A socket that was reset before we looked has no address.
        address = channel.remoteAddress() instanceof InetSocketAddress remote
                ? requireNonNullElse(IpAddress.parse(remote.getAddress().getHostAddress()), UNKNOWN)
                : UNKNOWN;
        proxy = dispatcher.proxies.trusts(address);
        counted = limited && !proxy;
    }

    void speaksHttp1(ChannelHandlerContext vertxHandler) {
        belowVertx = vertxHandler;
    }

    void speaksHttp2(ChannelHandlerContext vertxHandler) {
        belowVertx = vertxHandler;
        streams = Http2Streams.watch(vertxHandler, this);
    }

    boolean multiplexed() {
        return streams != null;
    }

    /**
     * Counts the connection against the node and its address, and gives false if it has grown past what they allow. Up
     * to twice the address's share is let in to say who it is, since a rehearsal's shoppers and staff are not counted.
     */
    boolean weigh(int openStreams) {
        int more = (closed ? 0 : Math.max(1, openStreams)) - weight;
        if (more == 0) {
            return true;
        }
        weight += more;
        load.connections.addAndGet(more);
        int count = counted ? limits.count(address, more) : 0;
        if (more < 0 || !limited) {
            return true;
        }
        surplus = count > limits.share(address);
        return !limits.full() && count <= 2 * limits.share(address);
    }

    void releaseShare() {
        if (counted) {
            counted = false;
            surplus = false;
            limits.count(address, -weight);
        }
    }

    boolean surplus() {
        surplus = surplus && limits.overShare(address);
        return surplus;
    }

    /** The time that it waited for its handshake was not its own fault. */
    void handshakeBegan() {
        silentSeconds = 0;
    }

    /** Gives what is wrong with the request's head, if anything. */
    @Nullable
    ErrorCode called(HttpServerRequest request) {
        hasCalled = true;
        silentSeconds = 0;
        settle();
        return streams == null ? LimitedDecoder.faultOf(request) : streams.fault();
    }

    /** For a call that outlasts the event that brought it. */
    void hold(Call call) {
        if (!inHand.contains(call)) {
            inHand.add(call);
        }
    }

    void finished(Call call) {
        if (inHand.remove(call)) {
            silentSeconds = 0;
        }
    }

    int callsInHand() {
        return inHand.size();
    }

    boolean hasCallOn(int streamId) {
        return inHand.stream().anyMatch(call -> call.request().streamId() == streamId);
    }

    void secondPassed() {
        settle();
        if (streams != null) {
            streams.secondPassed(limits.silenceSeconds(true));
        }
        if (!inHand.isEmpty() && channel.isWritable()) {
            silentSeconds = 0;
            List.copyOf(inHand).forEach(Call::secondPassed);
        } else if (++silentSeconds > limits.silenceSeconds(hasCalled)) {
            cut();
        }
    }

    void draining() {
        List.copyOf(inHand).forEach(Call::draining);
    }

    void closed() {
        closed = true;
        weigh(0);
        counted = false;
        // A call that is still being worked on stays counted until its answer, which nobody will read.
        for (Call call : List.copyOf(inHand)) {
            if (call.answered() || call.request().response().ended()) {
                call.finish();
            }
        }
    }

    /** Breaks one request off, and with it the connection unless that carries others. */
    void abort(HttpServerRequest request) {
        if (streams == null) {
            cut();
        } else {
            streams.reset((int) request.streamId(), Http2Error.INTERNAL_ERROR);
        }
    }

    /** A polite close first sends what is queued, which a client that does not read would put off for ever. */
    void cut() {
        if (streams != null && !closed) {
            streams.goAway();
        }
        var _ = belowVertx.close();
    }

    /** An answer of unknown length is ended through Vert.x or by the client, not through its call. */
    private void settle() {
        for (int i = inHand.size() - 1; i >= 0; i--) {
            Call call = inHand.get(i);
            if (call.request().response().ended()
                    || (call.answered() && call.request().response().closed())) {
                call.finish();
            }
        }
    }
}
