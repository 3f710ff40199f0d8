package io.seckill.server.node;

import io.seckill.server.partner.PublicUrl;
import io.seckill.server.webhook.Sender;
import io.seckill.server.webhook.Targets;
import io.seckill.server.webhook.WebhookRoutes;

/** What the shop sends out. */
final class NoticeParts {
    NoticeParts(Services s, PublicUrl publicUrl) {
        Targets targets = Targets.from(s.settings);
        new WebhookRoutes(s.database, s.clock, s.revisions, targets).addTo(s.routes);
        if (s.role.works()) {
            s.deploy(new Sender(s.vertx, s.mysql, s.clock, s.revisions, targets, s.troubles));
        }
    }
}
