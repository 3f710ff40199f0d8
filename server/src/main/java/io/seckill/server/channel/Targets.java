package io.seckill.server.channel;

import static java.util.Objects.requireNonNull;

import io.netty.util.NetUtil;
import io.seckill.server.partner.WebUrl;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.SettingsException;
import io.seckill.server.web.IpAddress;
import io.seckill.server.web.Network;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The addresses that a webhook may go to: public ones, and those that the operator lists. */
public final class Targets {
    private static final String SETTING = "SECKILL_WEBHOOK_ALLOW";

    private static final List<Network> ROUTED = networks("0.0.0.0/0 2000::/3");

    /** Private, shared, loopback, link-local, reserved and multicast ranges, and IPv6 tunnels that lead into IPv4. */
    private static final List<Network> NOT_PUBLIC = networks(
            "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24"
                    + " 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3"
                    + " 2001::/23 2001:db8::/32 2002::/16 3fff::/20");

    /** On a network without IPv4, these stand for the IPv4 address in their last 32 bits. */
    private static final List<Network> NAT64 = networks("64:ff9b::/96");

    static final Targets ANY = new Targets("0.0.0.0/0 ::/0");

    private static final int MAX_URL_LENGTH = 2000;

    /** A host has an address that is not allowed. */
    static final class Forbidden extends IOException {
        private static final long serialVersionUID = 1;

        Forbidden(String address) {
            super(address + " is not a public address; the operator can allow it in " + SETTING);
        }
    }

    private final List<Network> allowed;

    public Targets(String allowList) {
        allowed = networks(allowList);
    }

    public static Targets from(Settings settings) {
        return new Targets(settings.optional(SETTING).orElse(""));
    }

    private static List<Network> networks(String list) {
        return Pattern.compile("[,\\s]+")
                .splitAsStream(list)
                .filter(text -> !text.isEmpty())
                .map(text -> Optional.ofNullable(Network.parse(text))
                        .orElseThrow(
                                () -> new SettingsException(SETTING, "expected IP addresses or CIDRs, not " + text)))
                .toList();
    }

    /** A request's {@code url}. It is a courtesy: what protects the network is the check before each message. Blocks. */
    public String checkedField(String text) {
        URI url = WebUrl.field(text);
        if (url.toString().length() > MAX_URL_LENGTH) {
            throw Refusal.badField(
                    "url", "must have at most " + MAX_URL_LENGTH + " characters once it is percent-encoded");
        }
        try {
            resolve(url);
        } catch (Forbidden e) {
            throw Refusal.badField("url", "is refused: " + e.getMessage());
        } catch (UnknownHostException expected) {
            // The receiver may not be set up yet. The log will say so.
        }
        return url.toString();
    }

    /** For those who may not see a URL's path or query, which may hold a secret. */
    public static String origin(URI url) {
        return url.getScheme() + "://" + url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort()) + "/...";
    }

    /** Judges the 4 or 16 bytes of an address. It looks nothing up and opens nothing. */
    boolean permits(byte[] bytes) {
        IpAddress address = requireNonNull(IpAddress.parse(NetUtil.bytesToIpAddress(bytes)));
        if (within(allowed, address)) {
            return true;
        }
        return within(NAT64, address)
                ? permits(Arrays.copyOfRange(bytes, 12, 16))
                : within(ROUTED, address) && !within(NOT_PUBLIC, address);
    }

    private static boolean within(List<Network> networks, IpAddress address) {
        return networks.stream().anyMatch(network -> network.contains(address));
    }

    /**
     * The host's addresses that are allowed, of which there is at least one. The caller connects to one of these and
     * never to the name, which could be answered differently the next time. Awaits.
     */
    List<InetAddress> resolve(URI url) throws UnknownHostException, Forbidden {
        InetAddress[] all = InetAddress.getAllByName(url.getHost());
        List<InetAddress> permitted = Arrays.stream(all)
                .filter(address -> permits(address.getAddress()))
                .toList();
        if (permitted.isEmpty()) {
            throw new Forbidden(all[0].getHostAddress());
        }
        return permitted;
    }
}
