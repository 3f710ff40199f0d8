package io.seckill.server.node;

import io.seckill.model.shop.Shop;
import io.seckill.server.channel.CodeSender;
import io.seckill.server.channel.DemoInbox;
import io.seckill.server.channel.Post;
import io.seckill.server.channel.Setup;
import io.seckill.server.channel.SetupRoutes;
import io.seckill.server.channel.Stationery;
import io.seckill.server.channel.Targets;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.webhook.Sender;
import io.seckill.server.webhook.WebhookRoutes;
import java.util.List;
import java.util.function.Supplier;

/** What the shop sends out. */
final class NoticeParts {

    final Setup setup;
    final CodeSender codes;

    private volatile Supplier<Shop> shop = () -> new Shop("Seckill", null, null, null, List.of());

    NoticeParts(Services s, PublicUrl publicUrl) {
        setup = new Setup(s.settings, s.revisions);
        Targets targets = Targets.from(s.settings);
        Stationery stationery = new Stationery(() -> shop.get(), publicUrl);
        DemoInbox demoInbox = new DemoInbox();
        Post post = s.deploy(new Post(s.vertx, s.settings, setup, s.vault, s.clock, demoInbox));
        codes = new CodeSender(setup, post, stationery);
        new SetupRoutes(setup, s.vault, targets, post, stationery, demoInbox).addTo(s.routes);
        new WebhookRoutes(s.database, s.clock, s.revisions, targets).addTo(s.routes);
        if (s.role.works()) {
            s.deploy(new Sender(s.vertx, s.mysql, s.clock, s.revisions, targets, s.troubles));
        }
    }

    /** The storefront has the shop's name and logo, and is built later. */
    void signAs(Supplier<Shop> storefronts) {
        shop = storefronts;
    }
}
