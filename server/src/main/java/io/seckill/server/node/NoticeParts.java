package io.seckill.server.node;

import io.seckill.model.live.Status;
import io.seckill.model.notice.Channel;
import io.seckill.model.sale.Preflight;
import io.seckill.model.shop.Shop;
import io.seckill.server.channel.CodeSender;
import io.seckill.server.channel.DemoInbox;
import io.seckill.server.channel.Post;
import io.seckill.server.channel.Setup;
import io.seckill.server.channel.SetupRoutes;
import io.seckill.server.channel.Stationery;
import io.seckill.server.channel.Targets;
import io.seckill.server.notice.Composer;
import io.seckill.server.notice.Lookout;
import io.seckill.server.notice.NoticeRoutes;
import io.seckill.server.notice.NoticeVerticle;
import io.seckill.server.notice.Reminders;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.platform.Database;
import io.seckill.server.webhook.Sender;
import io.seckill.server.webhook.WebhookRoutes;
import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the shop sends out. */
final class NoticeParts {

    final Setup setup;
    final CodeSender codes;
    final Lookout lookout = new Lookout();

    private final Post post;
    private final Database database;
    private final @Nullable NoticeVerticle worker;

    private volatile Supplier<Shop> shop = () -> new Shop("Seckill", null, null, null, List.of());

    NoticeParts(Services s, PublicUrl publicUrl) {
        setup = new Setup(s.settings, s.revisions);
        Targets targets = Targets.from(s.settings);
        Stationery stationery = new Stationery(() -> shop.get(), publicUrl);
        DemoInbox demoInbox = new DemoInbox();
        post = s.deploy(new Post(s.vertx, s.settings, setup, s.vault, s.clock, demoInbox, s.troubles));
        codes = new CodeSender(setup, post, stationery);
        new SetupRoutes(setup, s.vault, targets, post, stationery, demoInbox).addTo(s.routes);
        new WebhookRoutes(s.database, s.clock, s.revisions, targets).addTo(s.routes);
        Reminders reminders = new Reminders(s.database, s.clock, setup, s.vault);
        reminders.addTo(s.routes);
        Composer composer = new Composer(setup, stationery, reminders, s.zone);
        new NoticeRoutes(s.database, s.clock, composer).addTo(s.routes);
        database = s.database;
        worker = s.role.works()
                ? new NoticeVerticle(
                        s.vertx, s.mysql, s.redis, s.clock, s.revisions, s.troubles, targets, post, composer, lookout)
                : null;
        Optional.ofNullable(worker).ifPresent(sender -> s.standby.onceOver(() -> s.deploy(sender)));
    }

    void extendHolds(StockParts stock) {
        if (worker != null) {
            worker.extendHolds(stock.keeper::ledger);
        }
    }

    boolean failing(Channel channel) {
        return post.failing(channel);
    }

    /** Awaits. */
    boolean hooksOrders() {
        return database.call(Sender::tellsOfHolds);
    }

    void watchPreflight(LongFunction<Preflight> preflight) {
        lookout.watchPreflight(preflight);
    }

    void watchStatus(Supplier<Future<Status>> status) {
        lookout.watchStatus(status);
    }

    /** The storefront has the shop's name and logo, and is built later. */
    void signAs(Supplier<Shop> storefronts) {
        shop = storefronts;
    }
}
