package io.seckill.server.web;

import static java.util.Objects.requireNonNullElse;

import io.netty.channel.ChannelHandlerContext;
import io.vertx.core.http.impl.HttpServerConnection;
import org.jspecify.annotations.Nullable;

/**
 * One connection, which only its event loop touches. Time is counted in {@link #secondPassed} calls, so a pause of the
 * whole process times nobody out.
 */
final class Peer {
    private static final IpAddress UNKNOWN = new IpAddress(0, 0);

    final IpAddress address;
    final boolean tls;
    final boolean proxy;
    final boolean seesAdmin;
    private final ChannelHandlerContext channel;
    private final ConnectionLimits limits;
    private @Nullable Call open;
    private boolean counted;
    private boolean surplus;
    private boolean hasCalled;
    private int silentSeconds;

    Peer(HttpServerConnection connection, Proxies proxies, ConnectionLimits limits, boolean seesAdmin) {
        this.limits = limits;
        this.seesAdmin = seesAdmin;
        // A socket that was reset before we looked has no address.
        address = connection.remoteAddress() == null
                ? UNKNOWN
                : requireNonNullElse(IpAddress.parse(connection.remoteAddress().hostAddress()), UNKNOWN);
        tls = connection.isSsl();
        proxy = proxies.trusts(address);
        channel = connection.channelHandlerContext();
    }

    /**
     * Counts the connection against its address. Up to twice the address's share is let in to say who it is, since a
     * rehearsal's shoppers and staff are not counted.
     */
    boolean claimShare() {
        if (proxy) {
            return true;
        }
        counted = true;
        int count = limits.count(address, 1);
        surplus = count > limits.share(address);
        return count <= 2 * limits.share(address);
    }

    void releaseShare() {
        if (counted) {
            counted = false;
            surplus = false;
            limits.count(address, -1);
        }
    }

    boolean surplus() {
        surplus = surplus && limits.overShare(address);
        return surplus;
    }

    void called() {
        hasCalled = true;
        silentSeconds = 0;
        settle();
    }

    /** For a call that outlasts the event that brought it. */
    void hold(Call call) {
        open = call;
    }

    void finished(Call call) {
        if (call.equals(open)) {
            open = null;
            silentSeconds = 0;
        }
    }

    void secondPassed() {
        settle();
        if (open != null && channel.channel().isWritable()) {
            silentSeconds = 0;
            open.secondPassed();
        } else if (++silentSeconds > limits.silenceSeconds(hasCalled)) {
            cut();
        }
    }

    void closed() {
        releaseShare();
        // A call that is still being worked on stays counted until its answer, which nobody will read.
        if (open != null && (open.answered() || open.request().response().ended())) {
            open.finish();
        }
    }

    /** A polite close first sends what is queued, which a client that does not read would put off for ever. */
    void cut() {
        var _ = channel.close();
    }

    /** A stream is ended through Vert.x, not through its call. */
    private void settle() {
        if (open != null && open.request().response().ended()) {
            open.finish();
        }
    }
}
