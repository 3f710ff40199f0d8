package io.seckill.server.web;

import io.seckill.server.platform.Refusal;
import io.vertx.core.http.HttpServerRequest;
import org.jspecify.annotations.Nullable;

/** Reads a request's query. A purchase's has nothing to decode, and is read in place, with no map built. */
final class Query {
    private Query() {}

    static @Nullable String value(HttpServerRequest request, String name) {
        String query = request.query();
        if (query == null) {
            return null;
        }
        try {
            return isPlain(query) ? plainValue(query, name) : request.getParam(name);
        } catch (IllegalArgumentException e) {
            throw Refusal.badField("query", "is not validly percent-encoded");
        }
    }

    static long whole(String name, String text, long min, long max) {
        try {
            long value = Long.parseLong(text);
            if (value >= min && value <= max) {
                return value;
            }
        } catch (NumberFormatException expected) {
            // Refused below, like a number out of range.
        }
        throw Refusal.badField(name, "must be a whole number from " + min + " to " + max);
    }

    /** Pairs of ASCII letters and digits, each with its equals sign. */
    private static boolean isPlain(String query) {
        boolean inValue = false;
        for (int i = 0; i < query.length(); i++) {
            char c = query.charAt(i);
            if (c == (inValue ? '&' : '=')) {
                inValue = !inValue;
            } else if (c > 'z' || !Character.isLetterOrDigit(c)) {
                return false;
            }
        }
        return inValue;
    }

    /** As in Vert.x's map, a name's case does not matter. */
    private static @Nullable String plainValue(String query, String name) {
        int from = 0;
        while (from < query.length()) {
            int next = query.indexOf('&', from);
            int end = next < 0 ? query.length() : next;
            int equals = from + name.length();
            if (equals < end
                    && query.charAt(equals) == '='
                    && query.regionMatches(true, from, name, 0, name.length())) {
                return query.substring(equals + 1, end);
            }
            from = end + 1;
        }
        return null;
    }
}
