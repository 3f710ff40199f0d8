package io.seckill.server.auth;

import io.seckill.server.platform.Settings;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Optional;

/** Reads the settings that name a web address. */
final class WebSettings {
    private WebSettings() {}

    static Optional<URI> url(Settings settings, String name) {
        return settings.optional(name)
                .map(set -> settings.url(
                        name,
                        "an http or https URL",
                        text -> HttpRequest.newBuilder(URI.create(text)).build().uri()));
    }
}
