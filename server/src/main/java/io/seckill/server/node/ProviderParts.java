package io.seckill.server.node;

import io.seckill.model.provider.ProviderName;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.payment.alipay.AlipayConnector;
import io.seckill.server.payment.provider.ProviderRoutes;
import io.seckill.server.payment.provider.Providers;
import io.seckill.server.payment.provider.Wire;
import io.seckill.server.payment.stripe.StripeConnector;
import io.seckill.server.payment.wechat.WeChatConnector;
import io.seckill.server.web.Routes;
import java.util.List;

/** The built-in payment providers, and the routes that set them up. */
final class ProviderParts {
    final Providers providers;

    ProviderParts(Services s) {
        Wire wire = new Wire(s.vertx);
        providers = new Providers(
                s.revisions,
                s.vault,
                List.of(
                        new StripeConnector(wire, Wire.baseUrl(s.settings, ProviderName.STRIPE), s.clock::instant),
                        new AlipayConnector(wire, Wire.baseUrl(s.settings, ProviderName.ALIPAY), s.clock::instant),
                        new WeChatConnector(wire, Wire.baseUrl(s.settings, ProviderName.WECHAT), s.clock::instant)));
    }

    void addRoutes(Routes routes, PublicUrl publicUrl, Providers.InUse inUse) {
        new ProviderRoutes(providers, publicUrl::base, inUse).addTo(routes);
    }
}
