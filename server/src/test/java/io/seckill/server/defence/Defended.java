package io.seckill.server.defence;

import io.seckill.model.Json;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.DefenceApi;
import io.seckill.model.defence.DefenceSettings;
import io.seckill.model.defence.Rate;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.web.Caller;
import io.vertx.core.json.JsonObject;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** Two nodes of an installation whose defences tests may change; each test leaves them at their defaults. */
abstract class Defended {
    static final String BUY = "post-api-sales-id-buy-path";
    static final String READ = "get-api-sales-id";

    /** Trusts loopback as a proxy. */
    static TestNode node;

    /** Trusts no proxy, as by default. */
    static TestNode direct;

    final DefenceApi defence =
            AdminClient.withToken(node.url(), node.admin().token()).defence();

    @BeforeAll
    static void start() {
        node = TestNode.start(Map.of(), OwnRoutes.all());
        direct = node.sibling(Map.of("SECKILL_TRUSTED_PROXIES", ""));
    }

    @AfterAll
    static void stop() {
        direct.close();
        node.close();
    }

    @AfterEach
    void restoreDefaults() {
        defence.bans(null).items().forEach(ban -> defence.liftBan(ban.id()));
        defence.limits().stream()
                .filter(limit -> !limit.rate().equals(limit.defaultRate()))
                .forEach(limit -> defence.resetLimit(limit.id()));
        defence.switches().stream()
                .filter(route -> !route.enabled())
                .forEach(route -> defence.setSwitch(route.id(), true));
        defence.changeSettings(DefenceSettings.DEFAULTS);
        catchUp();
    }

    /** A bucket that does not refill while a test runs. */
    void allow(String limitId, int calls) {
        defence.setLimit(limitId, new Rate(Rate.MIN_PER_SECOND, calls));
        catchUp();
    }

    void set(String setting, Object value) {
        node.admin()
                .send("PATCH", "/api/admin/defence", JsonObject.of(setting, value))
                .expect(200);
        catchUp();
    }

    static void catchUp() {
        direct.parts().revisions().refresh();
    }

    static Api at(String address, Api client) {
        return client.with("X-Forwarded-For", address);
    }

    static TestSale rehearsal() {
        String saleId = node.admin()
                .post("/api/admin/rehearsals", Json.text(NewRehearsal.of(1000, 1000)))
                .expect(201)
                .text("saleId");
        catchUp();
        return new TestSale(node, saleId);
    }

    static Api rehearser(TestSale rehearsal, int number) {
        return node.as(new Caller.Shopper(number, 0, rehearsal.number()));
    }
}
