package io.seckill.server.node;

import io.seckill.server.partner.PublicUrl;
import io.seckill.server.payment.provider.Providers;
import io.seckill.server.web.Routes;
import java.util.List;

/** The built-in payment providers, and the routes that set them up. */
final class ProviderParts {
    final Providers providers;

    ProviderParts(Services s) {
        providers = new Providers(s.revisions, s.vault, List.of());
    }

    void addRoutes(Routes routes, PublicUrl publicUrl, Providers.InUse inUse) {}
}
