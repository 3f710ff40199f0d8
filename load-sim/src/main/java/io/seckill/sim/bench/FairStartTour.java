package io.seckill.sim.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.standin.payment.Notices;
import io.seckill.standin.stripe.StripeStandIn;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** The part of the {@link Tour} in which a new shopper wins a fair start, pays at Stripe, is refunded and closes their account. */
record FairStartTour(TimedClient client, Partner partner, StripeStandIn stripe) {
    private static final String ORDER = "/api/sales/{fair}/orders/{entry}";
    private static final Duration NOTICE = Duration.ofSeconds(1);

    void visit() throws InterruptedException {
        client.call("PUT /api/admin/payment-providers/stripe", stripe.keys().encode());
        client.call("POST /api/admin/payment-providers/stripe/test");
        client.call(
                        "POST /api/admin/sales as a fair start",
                        "{'productId':'{product}','priceMinor':1000,'stock':10,'captcha':'none','maxQuantity':2,'requiresAddress':false,'allocation':'fair_start','startsAt':'{soon}','endsAt':'{later}'}")
                .keep("fair", "/id");
        client.call("POST /api/admin/sales/{fair}/preload");
        signIn();
        client.call("PUT /api/sales/{fair}/reminder");
        enter();
        start();
        pay();
        refund();
        client.callUntil("GET /api/admin/notices?orderId={entry}", "/items/0/state", "delivered");
        client.call("GET /api/admin/notices?orderId={entry}").keep("notice", "/items/0/id");
        client.call("POST /api/admin/notices/{notice}/resend");
        client.call("POST /api/admin/sales/{fair}/end");
        client.call("DELETE /api/admin/payment-providers/stripe");
        client.as("entrant");
        client.call("POST /api/me/close");
        client.as("key");
    }

    private void signIn() throws InterruptedException {
        client.call("POST /api/sessions by code", proof("{entrantPhone}")).keep("entrant", "/accessToken");
        client.as("entrant");
        client.call("POST /api/me/contacts", proof("{newPhone}"));
    }

    private String proof(String phone) throws InterruptedException {
        client.call("POST /api/verification-codes", "{'phone':'" + phone + "','purpose':'sign_in'}")
                .keep("codeId", "/codeId");
        return "{'phone':'" + phone + "','codeId':'{codeId}','code':'" + partner.nextCode() + "'}";
    }

    private void enter() {
        client.call("POST /api/sales/{fair}/path", "{}").keep("path", "/path");
        client.call("POST /api/sales/{fair}/buy/{path}").keep("entry", "/orderId");
        client.call("PUT " + ORDER + "/entry", "{'saleId':'{fair}','quantity':2}")
                .keep("entry", "/orderId");
    }

    private void start() throws InterruptedException {
        client.as("key");
        client.call(
                "PATCH /api/admin/sales/{fair}", "{'startsAt':'" + Instant.now().plus(NOTICE) + "'}");
        Thread.sleep(NOTICE);
        client.callUntil("GET /api/admin/sales/{fair}/line", "/sizes/0/counts/turns", "1");
        client.as("entrant");
        client.get("/api/sales/{fair}/line");
        client.call("POST " + ORDER + "/claim");
    }

    private void pay() throws InterruptedException {
        stripe.pay(client.call("POST " + ORDER + "/payments", "{'provider':'stripe'}")
                .json
                .path("url")
                .asText());
        client.call("POST " + ORDER + "/payment/check");
        client.callUntil("GET " + ORDER, "/status", "paid");
        client.set("provider", stripe.name());
        for (Notices.Message notice : stripe.notices().take()) {
            client.send(
                    "POST /api/payment-notices/{provider} that brings no news",
                    notice.body().getBytes(UTF_8),
                    notice.headers());
        }
    }

    private void refund() throws InterruptedException {
        client.as("key");
        client.call("GET /api/admin/orders/{entry}").keep("charge", "/payments/0/id");
        client.call("POST /api/admin/payments/{charge}/refunds", "{'amountMinor':2000,'restock':true}");
        client.callUntil("GET /api/admin/orders/{entry}/money", "/refunds/0/state", "succeeded");
        client.call(
                "POST /api/admin/payment-comparisons",
                "{'provider':'stripe','day':'" + LocalDate.now(ZoneOffset.UTC) + "'}");
    }
}
