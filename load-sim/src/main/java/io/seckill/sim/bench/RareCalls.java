package io.seckill.sim.bench;

import io.seckill.model.Ids;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.standin.mail.MailStandIn;
import io.seckill.standin.stripe.StripeStandIn;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The calls that cost too much to prepare for the {@link Tour} to repeat them. */
record RareCalls(TimedClient client, FilledShop shop) {
    private static final Pattern UNDO_LINK = Pattern.compile("/api/reminders/([^/]+)/cancel");
    private static final int PATIENCE_SECONDS = 30;

    /** Only the reminder's own mail has the token. */
    void undoReminder(Vertx vertx) throws InterruptedException {
        BlockingQueue<String> tokens = new LinkedBlockingQueue<>();
        try (MailStandIn smtp = new MailStandIn(vertx).onMail(mail -> {
            Matcher link = UNDO_LINK.matcher(mail.header("List-Unsubscribe"));
            if (link.find()) {
                tokens.add(link.group(1));
            }
        })) {
            client.call(
                    "PUT /api/admin/notice-settings/mail",
                    "{'host':'127.0.0.1','port':" + smtp.port() + ",'security':'none','from':'shop@example.com'}");
            client.set("soon", Instant.now().plus(Duration.ofMinutes(5)));
            client.call(
                            "POST /api/admin/sales with a reminder to come",
                            "{'productId':'{stocked}','priceMinor':1000,'stock':10,'startsAt':'{soon}','endsAt':'{later}'}")
                    .keep("awaited", "/id");
            shop.addReminder(Ids.SALE.parse(client.fill("{awaited}")));
            String token = tokens.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
            if (token == null) {
                throw new HarnessFailure("No reminder was mailed.");
            }
            client.set("undo", token);
            client.call("POST /api/reminders/{undo}/cancel");
            client.call("POST /api/admin/sales/{awaited}/end");
            client.call("DELETE /api/admin/notice-settings/mail");
        }
    }

    void backUp() throws InterruptedException {
        client.call("POST /api/admin/backups");
        client.callUntil("GET /api/admin/backups", "/running", "false");
    }

    /** With all its sales open, which is the most that there can be to reopen. */
    void reopen(StripeStandIn stripe) {
        client.call("PUT /api/admin/payment-providers/stripe", stripe.keys().encode());
        client.set("finding", Ids.FINDING.format(shop.addRestore()));
        client.call("POST /api/admin/restore/lists");
        client.get("/api/admin/restore", "/api/admin/restore/transactions?state=undecided");
        client.call("POST /api/admin/restore/transactions/{finding}/decision", "{'action':'settle'}");
        client.call("POST /api/admin/restore/reopen", "{'oldShopIsGone':true}");
        client.call("DELETE /api/admin/payment-providers/stripe");
    }
}
