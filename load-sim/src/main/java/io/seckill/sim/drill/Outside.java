package io.seckill.sim.drill;

import io.seckill.model.Json;
import io.seckill.model.client.AdminClient;
import io.seckill.model.provider.StripeKeys;
import io.seckill.model.shop.ShopPlace;
import io.seckill.standin.mail.Mail;
import io.seckill.standin.mail.MailStandIn;
import io.seckill.standin.payment.StandIn;
import io.seckill.standin.stripe.StripeStandIn;
import io.vertx.core.Vertx;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The payment provider and the mail server of a drill's shop. What they saw is what the shop is judged by. */
final class Outside {
    private static final int CALLS_PER_SECOND = 25;

    private final StripeStandIn stripe;
    private final MailStandIn smtp;
    private final Map<String, List<Mail>> mailboxes = new ConcurrentHashMap<>();

    Outside(Vertx vertx) {
        stripe = StripeStandIn.start(vertx);
        stripe.faults().allow(CALLS_PER_SECOND);
        smtp = new MailStandIn(vertx).onMail(mail -> mailOf(mail.to()).add(mail));
    }

    Map<String, String> settings() {
        Map<String, String> settings = new HashMap<>(stripe.environment());
        settings.putAll(Map.of(
                "SECKILL_SMTP_URL", smtp.url(), "SECKILL_MAIL_FROM", "shop@example.com", "SECKILL_SIGNUP", "open"));
        return settings;
    }

    /** As a merchant would, once the nodes are up. */
    void connect(AdminClient admin, List<URI> nodes) {
        admin.shop().editPlace(new ShopPlace(null, nodes.getFirst().toString(), null));
        admin.providers().set(Json.read(stripe.keys().encode(), StripeKeys.class));
        stripe.notices()
                .sendTo(nodes.stream()
                        .map(node -> node + "/api/payment-notices/stripe")
                        .toArray(String[]::new));
    }

    StandIn provider() {
        return stripe;
    }

    MailStandIn smtp() {
        return smtp;
    }

    List<Mail> mailOf(String address) {
        return mailboxes.computeIfAbsent(address, _ -> new CopyOnWriteArrayList<>());
    }
}
