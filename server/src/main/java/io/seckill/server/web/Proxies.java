package io.seckill.server.web;

import io.seckill.server.platform.Settings;
import io.seckill.server.platform.SettingsException;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The proxies whose word on a client's address is believed. */
final class Proxies {
    private static final Logger LOG = LoggerFactory.getLogger(Proxies.class);
    private static final String SETTING = "SECKILL_TRUSTED_PROXIES";
    private static final CharSequence FORWARDED_FOR = HttpHeaders.createOptimized("x-forwarded-for");

    private static final Pattern WRAPPED = Pattern.compile("(?i)(?:for=)?\"?/?([^\"]+)\"?");
    private static final Pattern WITH_PORT = Pattern.compile("(.+):\\d{1,5}");

    private final Network[] trusted;
    private final AtomicBoolean warned = new AtomicBoolean();

    Proxies(String list) {
        trusted = Pattern.compile("[,\\s]+")
                .splitAsStream(list)
                .filter(text -> !text.isEmpty())
                .map(Proxies::network)
                .toArray(Network[]::new);
    }

    static Proxies from(Settings settings) {
        return new Proxies(settings.optional(SETTING).orElse(""));
    }

    private static Network network(String text) {
        Network network = Network.parse(text);
        if (network == null) {
            throw new SettingsException(SETTING, "expected IP addresses or CIDRs, not " + text);
        }
        return network;
    }

    boolean trusts(IpAddress address) {
        for (Network network : trusted) {
            if (network.contains(address)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Walks from the right to the first hop that is no proxy of ours, since the client wrote all that is left of it. An
     * entry that is no address gives {@link IpAddress#UNREADABLE}: as the proxy, its client would escape bans and limits.
     */
    IpAddress client(IpAddress peer, MultiMap headers) {
        if (!trusts(peer)) {
            if (!warned.get() && headers.contains(FORWARDED_FOR) && warned.compareAndSet(false, true)) {
                LOG.warn("X-Forwarded-For from {} is ignored. If that is your proxy, list it in {}", peer, SETTING);
            }
            return peer;
        }
        List<String> lines = headers.getAll(FORWARDED_FOR);
        String hops = lines.size() == 1 ? lines.get(0) : String.join(",", lines);
        IpAddress client = peer;
        for (int end = hops.length(); end > 0; ) {
            int comma = hops.lastIndexOf(',', end - 1);
            IpAddress hop = hop(hops.substring(comma + 1, end).strip());
            if (hop == null || !trusts(hop)) {
                return hop == null ? IpAddress.UNREADABLE : hop;
            }
            client = hop;
            end = comma;
        }
        return client;
    }

    /** Proxies add a port, with or without brackets, and some the quotes and {@code for=} of RFC 7239, or Java's slash. */
    private static @Nullable IpAddress hop(String text) {
        IpAddress plain = bare(text);
        if (plain != null) {
            return plain;
        }
        Matcher wrapped = WRAPPED.matcher(text);
        if (!wrapped.matches()) {
            return null;
        }
        IpAddress whole = bare(wrapped.group(1));
        Matcher withPort = WITH_PORT.matcher(wrapped.group(1));
        return whole == null && withPort.matches() ? bare(withPort.group(1)) : whole;
    }

    /** A colon after the last dot starts a port, and is no part of an address. */
    private static @Nullable IpAddress bare(String text) {
        int dot = text.lastIndexOf('.');
        return dot >= 0 && text.indexOf(':', dot) > 0 ? null : IpAddress.parse(text);
    }
}
