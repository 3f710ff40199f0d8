package io.seckill.standin.payment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.vertx.core.MultiMap;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A request to a stand-in. The URI is the path and the query, as they were sent. */
public record Request(String method, String uri, MultiMap headers, String body) {
    public String path() {
        return uri.replaceFirst("\\?.*", "");
    }

    public Map<String, String> query() {
        return fields(uri.substring(Math.min(uri.length(), path().length() + 1)));
    }

    /** The fields of the query and of a form in the body. */
    public SortedMap<String, String> parameters() {
        SortedMap<String, String> all = new TreeMap<>(query());
        all.putAll(fields(body));
        return all;
    }

    /** Empty if it is missing. */
    public String header(String name) {
        return requireNonNullElse(headers.get(name), "");
    }

    private static Map<String, String> fields(String form) {
        return Arrays.stream(form.split("&", -1))
                .map(pair -> pair.split("=", 2))
                .filter(pair -> pair.length == 2)
                .collect(Collectors.toMap(
                        pair -> URLDecoder.decode(pair[0], UTF_8), pair -> URLDecoder.decode(pair[1], UTF_8)));
    }
}
