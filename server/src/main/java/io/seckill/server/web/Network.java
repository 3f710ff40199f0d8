package io.seckill.server.web;

import org.jspecify.annotations.Nullable;

/** A range of addresses of one family. The prefix counts bits of the 128, for IPv4 too. */
public record Network(IpAddress first, int prefixBits) {

    public static Network of(IpAddress member, int prefixBits) {
        return new Network(
                new IpAddress(member.high() & mask(prefixBits), member.low() & mask(prefixBits - Long.SIZE)),
                prefixBits);
    }

    /** Null unless the text is a CIDR or one address. */
    public static @Nullable Network parse(String text) {
        int slash = text.indexOf('/');
        IpAddress address = IpAddress.parse(slash < 0 ? text : text.substring(0, slash));
        if (address == null || slash < 0) {
            return address == null ? null : of(address, IpAddress.BITS);
        }
        String length = text.substring(slash + 1);
        if (!length.matches("\\d{1,3}")) {
            return null;
        }
        int bits = Integer.parseInt(length) + (text.contains(":") ? 0 : IpAddress.IPV4_PREFIX_BITS);
        return bits > IpAddress.BITS ? null : of(address, bits);
    }

    public boolean contains(IpAddress address) {
        return (address.low() & mask(prefixBits - Long.SIZE)) == first.low()
                && (address.high() & mask(prefixBits)) == first.high()
                && address.isIpv4() == first.isIpv4();
    }

    private static long mask(int bits) {
        return bits <= 0 ? 0 : -1L << (Long.SIZE - Math.min(bits, Long.SIZE));
    }

    @Override
    public String toString() {
        return prefixBits == IpAddress.BITS
                ? first.toString()
                : first + "/" + (prefixBits - (first.isIpv4() ? IpAddress.IPV4_PREFIX_BITS : 0));
    }
}
