package io.seckill.sim.bench;

import io.seckill.standin.payment.StandIn;
import java.util.List;

/** The part of the {@link Tour} in which staff read and change the shop's settings. */
record SettingsTour(TimedClient client, byte[] picture, List<StandIn> wallets) {

    void visit() {
        changeShop();
        changeDefence();
        changePayments();
        changeWebhooks();
        changeNotices();
        changeSignIn();
    }

    private void changeShop() {
        client.call("PATCH /api/admin/shop", "{'name':'{unique}'}");
        client.call("PATCH /api/admin/shop/place", "{'phoneRegion':'CN'}");
        client.upload("PUT /api/admin/shop/logo", "image/png", picture);
        client.call("DELETE /api/admin/shop/logo");
        client.set("page", "terms");
        client.call("PUT /api/admin/shop/pages/{page}", "{'english':'Terms {unique}'}");
        client.get(
                "/api/admin/shop",
                "/api/admin/shop/place",
                "/api/admin/shop/pages",
                "/api/admin/shop/pages/{page}/versions",
                "/api/shop/pages/{page}");
        client.get("/api/admin/backups", "/api/admin/restore", "/api/admin/restore/transactions");
    }

    private void changeDefence() {
        client.call("PATCH /api/admin/defence", "{'banSeconds':600}");
        client.call("POST /api/admin/bans", "{'target':'198.19.0.1'}").keep("ban", "/id");
        client.call("DELETE /api/admin/bans/{ban}");
        client.call("GET /api/admin/switches").keep("switch", "/items/0/id");
        client.call("PUT /api/admin/switches/{switch}", "{'enabled':true}");
        client.call("GET /api/admin/limits").keep("limit", "/items/0/id");
        client.call("PUT /api/admin/limits/{limit}", "{'perSecond':100,'burst':100}");
        client.call("DELETE /api/admin/limits/{limit}");
        client.get("/api/admin/defence", "/api/admin/defence/status", "/api/admin/bans");
    }

    private void changePayments() {
        client.call("PUT /api/admin/checkout", "{'url':'{partner}'}");
        client.call("POST /api/admin/checkout/secret").keep("secret", "/secret");
        client.call("DELETE /api/admin/checkout/secret/old");
        client.get("/api/admin/checkout", "/api/admin/checkout/secret", "/api/admin/payment-providers");
        for (StandIn wallet : wallets) {
            String path = "/api/admin/payment-providers/" + wallet.name();
            client.call("PUT " + path, wallet.keys().encode());
            client.call("POST " + path + "/test");
            client.call("DELETE " + path);
        }
    }

    private void changeWebhooks() {
        client.call("POST /api/admin/webhooks", "{'url':'{partner}','enabled':false}")
                .keep("hook", "/id");
        client.call("PATCH /api/admin/webhooks/{hook}", "{'events':['order_paid']}");
        client.call("POST /api/admin/webhooks/{hook}/secret");
        client.get(
                "/api/admin/webhooks", "/api/admin/webhooks/{hook}/secret", "/api/admin/webhooks/{failing}/deliveries");
        client.get("/api/admin/webhook-deliveries/{delivery}/message");
        client.call("POST /api/admin/webhook-deliveries/{delivery}/resend");
        client.call("DELETE /api/admin/webhooks/{hook}/secret/old");
        client.call("DELETE /api/admin/webhooks/{hook}/failed");
        client.call("DELETE /api/admin/webhooks/{hook}");
    }

    private void changeNotices() {
        client.call(
                "PUT /api/admin/notice-settings/mail",
                "{'host':'127.0.0.1','port':{partnerPort},'from':'shop@example.com'}");
        client.call("DELETE /api/admin/notice-settings/sms");
        client.call("PUT /api/admin/notice-settings/sms", "{'url':'{partner}','secret':'{smsSecret}'}");
        client.call("POST /api/admin/notice-settings/test", "{'channel':'sms','to':'+86{phone}'}");
        client.call("DELETE /api/admin/notice-settings/mail");
        client.call("PATCH /api/admin/notice-settings/rules", "{'language':'en','smsNotices':'all'}");
        client.call("POST /api/admin/failed-notices/resend");
        client.call("DELETE /api/admin/failed-notices");
        client.get("/api/admin/notice-settings", "/api/admin/notice-preview");
    }

    private void changeSignIn() {
        client.call("PATCH /api/admin/sign-in/codes", "{'smsCodesPerHour':5000}");
        client.call("PUT /api/admin/sign-in/second-factor", "{'required':false}");
        client.get("/api/admin/sign-in/codes", "/api/admin/sign-in/oidc", "/api/proof-of-work");
    }
}
