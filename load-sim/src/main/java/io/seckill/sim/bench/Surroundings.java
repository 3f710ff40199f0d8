package io.seckill.sim.bench;

import io.seckill.standin.alipay.AlipayStandIn;
import io.seckill.standin.payment.Notices;
import io.seckill.standin.payment.StandIn;
import io.seckill.standin.stripe.StripeStandIn;
import io.seckill.standin.wechat.WeChatStandIn;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All that the shop calls during the {@link Tour}, on loopback. */
record Surroundings(Partner partner, IdentityProvider identities, StripeStandIn stripe, List<StandIn> wallets)
        implements AutoCloseable {

    static Surroundings start(Vertx vertx) throws IOException, GeneralSecurityException {
        Partner partner = new Partner();
        StripeStandIn stripe = StripeStandIn.start(vertx);
        // The tour takes them and delivers them itself, to time them.
        stripe.notices().sendTo(partner.url());
        stripe.notices().are(Notices.Fate.HELD);
        return new Surroundings(
                partner,
                new IdentityProvider(vertx),
                stripe,
                List.of(
                        AlipayStandIn.start(vertx, AlipayStandIn.Trust.PUBLIC_KEY),
                        WeChatStandIn.start(vertx, WeChatStandIn.Trust.PUBLIC_KEY)));
    }

    /** The settings that lead a node here. */
    Map<String, String> environment() {
        Map<String, String> settings = new HashMap<>(Map.of("SECKILL_WEBHOOK_ALLOW", "127.0.0.1"));
        settings.putAll(identities.environment());
        settings.putAll(stripe.environment());
        wallets.forEach(wallet -> settings.putAll(wallet.environment()));
        return settings;
    }

    @Override
    public void close() {
        wallets.forEach(StandIn::close);
        stripe.close();
        identities.close();
        partner.close();
    }
}
