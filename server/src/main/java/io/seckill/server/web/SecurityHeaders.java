package io.seckill.server.web;

import static io.vertx.core.http.HttpHeaders.createOptimized;

import io.netty.util.AsciiString;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;

/** What every answer tells browsers and caches. A header that the handler set stands. */
final class SecurityHeaders {
    private static final CharSequence TYPE_OPTIONS = createOptimized("x-content-type-options");
    private static final CharSequence NO_SNIFF = createOptimized("nosniff");
    private static final CharSequence NO_STORE = createOptimized("no-store");
    private static final CharSequence TRANSPORT_SECURITY = createOptimized("strict-transport-security");
    private static final CharSequence HALF_A_YEAR = createOptimized("max-age=15552000");

    private SecurityHeaders() {}

    static void addToAny(Call call, int status, boolean tls, MultiMap headers) {
        headers.set(TYPE_OPTIONS, NO_SNIFF);
        Route route = call.route();
        boolean reads = route.method().equals(HttpMethod.GET);
        // A refused write is the crowd's answer. It holds nothing private and no cache keeps it, so it goes bare.
        if (status >= 400 && reads) {
            headers.set(HttpHeaders.CACHE_CONTROL, NO_STORE);
        } else if (status < 400 && (!reads || route.access() != Access.PUBLIC)) {
            setIfAbsent(headers, HttpHeaders.CACHE_CONTROL, NO_STORE);
        }
        if (tls) {
            headers.set(TRANSPORT_SECURITY, HALF_A_YEAR);
        }
    }

    /** For what a browser would show as a document. */
    static void addToPage(Call call, CharSequence mediaType, MultiMap headers) {
        if (!AsciiString.contains(mediaType, "html") && !AsciiString.contains(mediaType, "svg")) {
            return;
        }
        setIfAbsent(headers, "content-security-policy", "default-src 'none'; frame-ancestors 'none'");
        setIfAbsent(headers, "x-frame-options", "DENY");
        setIfAbsent(headers, "referrer-policy", "same-origin");
        if (call.secure()) {
            headers.set(TRANSPORT_SECURITY, HALF_A_YEAR);
        }
    }

    private static void setIfAbsent(MultiMap headers, CharSequence name, CharSequence value) {
        if (!headers.contains(name)) {
            headers.add(name, value);
        }
    }
}
