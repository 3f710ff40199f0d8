package io.seckill.server.web;

import static java.util.Objects.requireNonNull;

import io.netty.util.NetUtil;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An address of 128 bits. IPv4 is held in its mapped form, so that its two spellings are one client. */
public record IpAddress(long high, long low) {
    /** Stands for a client whom a proxy named in no form that can be read. It is from the range that routers discard. */
    public static final IpAddress UNREADABLE = new IpAddress(0x100L << 48, 0);

    static final int BITS = 128;
    static final int IPV4_PREFIX_BITS = 96;
    private static final long IPV4_MARK = 0xffffL << 32;

    /** Loopback, link-local, the private ranges, and the shared range from which cloud load balancers call. */
    private static final Network[] PRIVATE = Stream.of(
                    "127.0.0.0/8",
                    "10.0.0.0/8",
                    "172.16.0.0/12",
                    "192.168.0.0/16",
                    "169.254.0.0/16",
                    "100.64.0.0/10",
                    "::/64",
                    "fc00::/7",
                    "fe80::/10")
            .map(range -> requireNonNull(Network.parse(range)))
            .toArray(Network[]::new);

    /** Null unless the text is a literal address: a name is never looked up. */
    public static @Nullable IpAddress parse(String text) {
        byte[] bytes = NetUtil.createByteArrayFromIpAddressString(text);
        if (bytes == null) {
            return null;
        }
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return bytes.length == Integer.BYTES
                ? new IpAddress(0, IPV4_MARK | Integer.toUnsignedLong(buffer.getInt()))
                : new IpAddress(buffer.getLong(), buffer.getLong());
    }

    public boolean isIpv4() {
        return high == 0 && (low & (-1L << 32)) == IPV4_MARK;
    }

    /** A private address may be a proxy with everyone behind it. */
    public boolean isPrivate() {
        for (Network range : PRIVATE) {
            if (range.contains(this)) {
                return true;
            }
        }
        return false;
    }

    /** What counts as one client: an IPv4 address, or the /64 that an IPv6 subscriber is given whole. */
    public Network group() {
        return Network.of(this, isIpv4() ? BITS : Long.SIZE);
    }

    /** A number that stands for the {@link #group}. */
    public long groupKey() {
        return isIpv4() ? low : high;
    }

    @Override
    public String toString() {
        return isIpv4()
                ? NetUtil.intToIpAddress((int) low)
                : NetUtil.bytesToIpAddress(
                        ByteBuffer.allocate(16).putLong(high).putLong(low).array());
    }
}
