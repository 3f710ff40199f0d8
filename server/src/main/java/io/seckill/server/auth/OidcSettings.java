package io.seckill.server.auth;

import io.seckill.model.account.OidcSetup;
import io.seckill.model.account.OidcStatus;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.StoredSetting;
import io.seckill.server.token.Vault;
import io.seckill.server.web.Access;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The shop's OpenID Connect provider, which an owner sets. Its endpoints are looked up then, and stored with it. */
final class OidcSettings {
    private static final String PATH = "/api/admin/sign-in/oidc";

    record Provider(
            String name,
            OidcEndpoints endpoints,
            String clientId,
            @Nullable String sealedSecret) {}

    record Stored(@Nullable Provider provider) {}

    private final StoredSetting<Stored> stored;
    private final Vault vault;
    private final PublicUrl publicUrl;
    private final ProviderDocuments documents;

    OidcSettings(Revisions revisions, Vault vault, PublicUrl publicUrl, ProviderDocuments documents) {
        stored = new StoredSetting<>(revisions, "oidc", Stored.class, new Stored(null));
        this.vault = vault;
        this.publicUrl = publicUrl;
        this.documents = documents;
    }

    void addTo(Routes routes) {
        routes.add(Route.get(PATH, "The OpenID Connect provider that shoppers sign in with")
                .answers(200, OidcStatus.class)
                .direct(call -> call.json(200, status())));
        routes.add(Route.put(PATH, "Set the OpenID Connect provider, whose discovery document is read now")
                .access(Access.OWNER)
                .body(OidcSetup.class)
                .answers(200, OidcStatus.class)
                .blocking(call -> set(call.body(OidcSetup.class))));
        routes.add(Route.delete(PATH, "Stop offering OpenID Connect")
                .access(Access.OWNER)
                .blockingEmpty(_ -> stored.change(_ -> new Stored(null))));
    }

    private OidcStatus set(OidcSetup setup) {
        OidcEndpoints endpoints = OidcEndpoints.discover(documents, setup.issuer());
        documents.keys("The provider's jwks_uri", endpoints.keys());
        String clientId = setup.clientId().strip();
        stored.change(now -> {
            // A secret is never sent on to another provider than the one that it was entered for.
            Provider old = now.provider;
            String kept =
                    old != null && old.endpoints.issuer().equals(endpoints.issuer()) && old.clientId.equals(clientId)
                            ? old.sealedSecret
                            : null;
            String secret = setup.clientSecret() == null
                    ? kept
                    : vault.seal(setup.clientSecret().strip());
            return new Stored(new Provider(setup.name().strip(), endpoints, clientId, secret));
        });
        return status();
    }

    private OidcStatus status() {
        return new OidcStatus(
                redirectUri(),
                provider()
                        .map(set -> new OidcSetup(set.name, set.endpoints.issuer(), set.clientId, null))
                        .orElse(null));
    }

    Optional<Provider> provider() {
        return Optional.ofNullable(stored.get().provider);
    }

    @Nullable
    String name() {
        return provider().map(Provider::name).orElse(null);
    }

    /** Null for a client that has none. */
    @Nullable
    String secret(Provider provider) {
        return provider.sealedSecret == null
                ? null
                : vault.open(provider.sealedSecret)
                        .orElseThrow(() -> new Outage(
                                "The client secret was stored under another SECKILL_SECRET; enter it again"));
    }

    String redirectUri() {
        return publicUrl.base() + OidcRoutes.RETURN_PATH;
    }
}
