package io.seckill.server.auth;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.server.partner.WebUrl;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Refusal;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a provider's discovery document says. {@code basic} is whether it takes a client's secret by HTTP Basic. */
record OidcEndpoints(
        String issuer,
        URI authorization,
        URI token,
        URI keys,
        @Nullable URI userInfo,
        boolean basic) {
    private static final String DOCUMENT = "/.well-known/openid-configuration";
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d+){3}|\\[::1]");

    /** Awaits. What is wrong with the issuer is a refusal of that field. */
    static OidcEndpoints discover(ProviderDocuments documents, String typed) {
        String base = bare(typed.strip().replace(DOCUMENT, ""));
        URI url = safe(base + DOCUMENT)
                .filter(parsed -> parsed.getRawQuery() == null)
                .orElseThrow(() -> fault("must be an https URL with no query"));
        JsonNode document;
        try {
            document = documents.fetch(url.toString(), url);
        } catch (Outage e) {
            throw fault("has no discovery document that could be read: " + e.getMessage());
        }
        String issuer = document.path("issuer").asText();
        if (!bare(issuer).equals(base)) {
            throw fault("differs from the one in the provider's discovery document, which is \"" + issuer + "\"");
        }
        JsonNode methods = document.path("token_endpoint_auth_methods_supported");
        return new OidcEndpoints(
                issuer,
                endpoint(document, "authorization_endpoint"),
                endpoint(document, "token_endpoint"),
                endpoint(document, "jwks_uri"),
                document.hasNonNull("userinfo_endpoint") ? endpoint(document, "userinfo_endpoint") : null,
                methods.isEmpty()
                        || methods.valueStream()
                                .anyMatch(method -> method.asText().equals("client_secret_basic")));
    }

    private static URI endpoint(JsonNode document, String name) {
        return safe(document.path(name).asText()).orElseThrow(() -> fault("has no https URL as its " + name));
    }

    /** Secrets and keys travel there, so without TLS it must be this machine. */
    private static Optional<URI> safe(String url) {
        return WebUrl.parse(url)
                .filter(parsed -> WebUrl.isSecure(parsed)
                        || LOOPBACK.matcher(parsed.getHost()).matches());
    }

    private static String bare(String url) {
        return url.replaceFirst("/$", "");
    }

    private static Refusal fault(String fault) {
        return Refusal.badField("issuer", fault);
    }
}
