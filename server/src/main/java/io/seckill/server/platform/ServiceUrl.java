package io.seckill.server.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code scheme://user:password@host:port,host:port/path?query#fragment}. {@link java.net.URI} will not do: it reads a host
 * with an underscore, a list of hosts or a password with a bare {@code @} as having neither host nor password.
 */
public record ServiceUrl(
        String scheme,
        @Nullable String user,
        @Nullable String password,
        List<Host> hosts,
        String path,
        Map<String, String> query,
        String fragment) {

    private static final Pattern URL =
            Pattern.compile("(?<scheme>[a-z-]+)://(?:(?<user>[^:/]*)(?::(?<password>.*))?@)?(?<hosts>[^/?#@]+)"
                    + "(?:/(?<path>[^?#@]*))?(?:\\?(?<query>[^#@]*))?(?:#(?<fragment>[^@]*))?");
    private static final Pattern HOST = Pattern.compile("([\\w.-]+|\\[[\\w:.]+])(?::(\\d{1,5}))?");

    /** The port is 0 where the URL names none. */
    public record Host(String name, int port) {
        public int portOr(int usual) {
            return port == 0 ? usual : port;
        }

        /** An IPv6 address without its brackets. */
        public String bareName() {
            return name.replaceAll("[\\[\\]]", "");
        }
    }

    public static ServiceUrl parse(String text, String schemes) {
        Matcher url = URL.matcher(text);
        if (!url.matches() || !url.group("scheme").matches(schemes)) {
            throw new IllegalArgumentException("Not a URL of " + schemes);
        }
        Map<String, String> query = new HashMap<>();
        for (String pair : requireNonNullElse(url.group("query"), "").split("&")) {
            String[] parts = pair.split("=", 2);
            query.put(parts[0], parts.length == 2 ? decode(parts[1]) : "");
        }
        return new ServiceUrl(
                url.group("scheme"),
                url.group("user") == null ? null : decode(url.group("user")),
                url.group("password") == null ? null : decode(url.group("password")),
                Arrays.stream(url.group("hosts").split(","))
                        .map(ServiceUrl::host)
                        .toList(),
                decode(requireNonNullElse(url.group("path"), "")),
                query,
                decode(requireNonNullElse(url.group("fragment"), "")));
    }

    public Host onlyHost() {
        if (hosts.size() != 1) {
            throw new IllegalArgumentException("Not one host");
        }
        return hosts.getFirst();
    }

    private static Host host(String text) {
        Matcher host = HOST.matcher(text);
        if (!host.matches() || (host.group(2) != null && Integer.parseInt(host.group(2)) > 65_535)) {
            throw new IllegalArgumentException("Not a host and a port");
        }
        return new Host(host.group(1), host.group(2) == null ? 0 : Integer.parseInt(host.group(2)));
    }

    private static String decode(String part) {
        return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
    }

    /** Without the password. */
    @Override
    public String toString() {
        return scheme + "://" + hosts;
    }
}
