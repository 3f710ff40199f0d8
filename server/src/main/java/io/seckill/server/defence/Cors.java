package io.seckill.server.defence;

import io.seckill.model.defence.DefenceSettings;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Call;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lets the pages of listed sites call the shoppers' API, with a bearer token and never with cookies. */
final class Cors {
    private static final Pattern ORIGIN = Pattern.compile("https?://([a-z0-9._-]+|\\[[0-9a-f:]+])(:\\d{1,5})?");

    private final Supplier<DefenceSettings> settings;

    Cors(Supplier<DefenceSettings> settings) {
        this.settings = settings;
    }

    /** Spells each origin as a browser sends it. */
    static List<String> normalOrigins(List<String> typed) {
        String[] origins = new String[typed.size()];
        for (int i = 0; i < origins.length; i++) {
            origins[i] = typed.get(i)
                    .strip()
                    .toLowerCase(Locale.ROOT)
                    .replaceFirst("/$", "")
                    .replaceFirst("^(https:.*):443$", "$1")
                    .replaceFirst("^(http:.*):80$", "$1");
            if (!ORIGIN.matcher(origins[i]).matches()) {
                throw Refusal.badField(
                        "corsOrigins[" + i + "]", "must be a scheme and a host, such as https://shop.example");
            }
        }
        return List.of(origins);
    }

    /** A guard that refuses nothing. Any other preflight goes on to the 405 that its method gets. */
    @Nullable
    Refusal answerPreflight(Call call) {
        if (call.request().method().equals(HttpMethod.OPTIONS) && allows(call)) {
            call.header(HttpHeaders.ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, PUT, PATCH, DELETE")
                    .header(
                            HttpHeaders.ACCESS_CONTROL_ALLOW_HEADERS,
                            "Authorization, Content-Type, If-None-Match, Idempotency-Key")
                    .header(HttpHeaders.ACCESS_CONTROL_MAX_AGE, "7200")
                    .empty(204);
        }
        return null;
    }

    /** Refusals too, so that a page can read why and when to try again. */
    void label(Call call) {
        if (settings.get().corsOrigins().isEmpty()) {
            return;
        }
        MultiMap headers = call.request().response().headers();
        headers.add(HttpHeaders.VARY, "Origin");
        if (allows(call)) {
            headers.set(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, call.request().getHeader(HttpHeaders.ORIGIN))
                    .set(HttpHeaders.ACCESS_CONTROL_EXPOSE_HEADERS, "Retry-After, ETag");
        }
    }

    private boolean allows(Call call) {
        String origin = call.request().getHeader(HttpHeaders.ORIGIN);
        String path = origin == null ? null : call.request().path();
        return path != null
                && settings.get().corsOrigins().contains(origin)
                && !call.route().forStaff()
                && !path.startsWith("/api/admin/");
    }
}
