package io.seckill.sim.bench;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.client.HttpConnection;
import io.seckill.model.payment.PaymentCallback;
import io.seckill.model.webhook.SecretChange;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.Sql;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;

/** A merchant's checkout, which reports each payment signed, and all from one address. */
final class Till {
    /** What the node lets one address report. */
    static final int MAX_PER_SECOND = 20_000;

    private static final String ADDRESS = "198.19.255.254";

    private final Rig rig;
    private final Webhook signer;

    Till(Rig rig) throws EmptyWebhookSecretException {
        this.rig = rig;
        signer = new Webhook(rig.admin()
                .webhooks()
                .checkoutSecret()
                .replace(new SecretChange(0))
                .secret());
    }

    /** Pays the sale's first orders, in no order, until the time is up. Gives the payments recorded a second. */
    double pay(String label, String saleId, int seconds) throws IOException, InterruptedException {
        long sale = Ids.SALE.parse(saleId);
        try (Sql ledger = rig.connectToLedger()) {
            List<String> orders = ledger.list(
                    "SELECT serial FROM orders WHERE sale_id = ? AND status = 'held' LIMIT ?",
                    row -> Ids.formatOrder(sale, row.getLong(1)),
                    sale,
                    MAX_PER_SECOND * seconds);
            Random random = new Random(sale);
            Collections.shuffle(orders, random);
            return record(
                    rig,
                    label,
                    saleId,
                    orders.stream()
                            .map(order -> report(order, "ch_" + Long.toHexString(random.nextLong())))
                            .iterator(),
                    seconds);
        }
    }

    /** Sends each report of a payment at most once, and checks that every answer paid an order. */
    static double record(Rig rig, String label, String saleId, Iterator<String> reports, int seconds)
            throws IOException, InterruptedException {
        try (Sql ledger = rig.connectToLedger();
                Requests requests = Requests.write(rig.folder().resolve("payments"), List.of(saleId), reports)) {
            LongSupplier paidSoFar = () -> ledger.number("SELECT paid FROM sales WHERE id = ?", Ids.SALE.parse(saleId));
            long before = paidSoFar.getAsLong();
            Wrk.Result result = rig.driveNode(label, requests, Wrk.Order.ONCE, seconds);
            long answered = result.count("200");
            long paid = paidSoFar.getAsLong() - before;
            if (paid == 0 || paid < answered) {
                throw new HarnessFailure(answered + " payments were answered, and " + paid + " paid.");
            }
            return result.perSecond();
        }
    }

    private String report(String orderId, String reference) {
        String body = Json.text(new PaymentCallback(orderId, reference, RealShop.PRICE_MINOR, 490, 380, "EUR"));
        long now = Instant.now().getEpochSecond();
        try {
            String headers = "\r\nwebhook-id: " + reference + "\r\nwebhook-timestamp: " + now
                    + "\r\nwebhook-signature: " + signer.sign(reference, now, body);
            return HttpConnection.request("POST", "/api/checkout/payments", null, ADDRESS, body)
                    .replace("\r\n\r\n", headers + "\r\n\r\n");
        } catch (WebhookSigningException e) {
            throw new IllegalStateException(e);
        }
    }
}
