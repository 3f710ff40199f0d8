package io.seckill.sim.bench;

import static java.util.Objects.requireNonNull;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.client.HttpConnection;
import io.seckill.model.provider.StripeKeys;
import io.seckill.sim.harness.Sql;
import io.seckill.standin.payment.Notices;
import io.seckill.standin.stripe.StripeStandIn;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Stripe reports payments, each signed. Their attempts are written in SQL, since 25 calls a second cannot make enough. */
record StripeNotices(Rig rig, StripeStandIn stripe, String account) {
    static final String PATH = "/api/payment-notices/stripe";

    /** Stripe sends from about so many. */
    private static final int ADDRESSES = 12;

    /** Restarts the node, turned to the stand-in, and enters its keys. */
    static StripeNotices connect(Rig rig, StripeStandIn stripe) throws IOException, InterruptedException {
        rig.restartNode(stripe.environment());
        return new StripeNotices(
                rig,
                stripe,
                requireNonNull(rig.admin()
                        .providers()
                        .set(Json.read(stripe.keys().encode(), StripeKeys.class))
                        .account()));
    }

    /** Pays the sale's first held orders, in no order, until the time is up. Gives the payments recorded a second. */
    double pay(String label, String saleId, int seconds) throws IOException, InterruptedException {
        long sale = Ids.SALE.parse(saleId);
        try (Sql ledger = rig.connectToLedger()) {
            // They are due in a day, so that no node asks Stripe about them meanwhile.
            ledger.update(
                    """
                    INSERT INTO payment_attempts (id, sale_id, serial, provider, account, mode, method, state, goods_minor, shipping_minor,
                        tax_minor, included_tax_minor, currency, stops_clock, created_at, sent_at, deadline, reference, way, errand, due_at)
                    SELECT ? + ROW_NUMBER() OVER (ORDER BY serial), sale_id, serial, 'stripe', ?, 'test', 'stripe_checkout', 'open', ?, 0,
                        0, 0, 'EUR', TRUE, created_at, created_at, created_at + 86400000, CONCAT('cs_test_', serial), REPEAT('w', 400), 'poll', created_at + 86400000
                    FROM orders WHERE sale_id = ? AND status = 'held' ORDER BY serial LIMIT ?
                    """,
                    ledger.number("SELECT COALESCE(MAX(id), 0) FROM payment_attempts"),
                    account,
                    RealShop.PRICE_MINOR,
                    sale,
                    Till.MAX_PER_SECOND * seconds);
            List<Long> attempts =
                    ledger.list("SELECT id FROM payment_attempts WHERE sale_id = ?", row -> row.getLong(1), sale);
            Collections.shuffle(attempts, new Random(sale));
            return Till.record(
                    rig, label, saleId, attempts.stream().map(this::report).iterator(), seconds);
        }
    }

    private String report(long attemptId) {
        Notices.Message notice = stripe.noticeOfPayment(Ids.ATTEMPT.format(attemptId), RealShop.PRICE_MINOR, "EUR");
        return HttpConnection.request("POST", PATH, null, "198.19.255." + (200 + attemptId % ADDRESSES), notice.body())
                .replace("\r\n\r\n", "\r\nStripe-Signature: " + notice.headers().get("Stripe-Signature") + "\r\n\r\n");
    }
}
