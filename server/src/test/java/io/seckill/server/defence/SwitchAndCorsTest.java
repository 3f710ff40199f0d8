package io.seckill.server.defence;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Page;
import io.seckill.model.defence.RouteSwitch;
import io.seckill.model.defence.SwitchChange;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.Test;

class SwitchAndCorsTest extends Defended {
    private static final String SHOP = "https://shop.example";
    private static final String ALLOWED = "Access-Control-Allow-Origin";

    @Test
    void aRouteIsSwitchedOffAndOnAgainOnEveryNode() {
        assertThat(defence.setSwitch("get-api-orders", false).enabled()).isFalse();

        assertThat(node.shopper()
                        .get("/api/orders")
                        .expect(ErrorCode.SWITCHED_OFF)
                        .header("Retry-After"))
                .isNotNull();
        Eventually.holds(() -> direct.shopper().get("/api/orders").expect(ErrorCode.SWITCHED_OFF));
        node.sale(1).hold(node.shopper(), 1);

        defence.setSwitch("get-api-orders", true);
        Eventually.holds(() -> direct.shopper().get("/api/orders").expect(200));
    }

    @Test
    void buyingResultsPaymentsAndHealthHaveNoSwitch() {
        assertThat(defence.switches())
                .extracting(RouteSwitch::route)
                .contains("POST /api/shoppers", "GET /api/sales")
                .noneMatch(route -> route.matches(".*(/buy/|/orders/\\{orderId}$|/payments|/health/|/admin/).*"));
        node.admin()
                .send("PUT", "/api/admin/switches/" + BUY, new SwitchChange(false))
                .expect(ErrorCode.NOT_FOUND);
    }

    @Test
    void theListsArePaged() {
        Page<RouteSwitch> first =
                node.admin().get("/api/admin/switches?limit=2").page(RouteSwitch.class);
        Page<RouteSwitch> rest =
                node.admin().get("/api/admin/switches?cursor=" + first.next()).page(RouteSwitch.class);

        List<RouteSwitch> all = defence.switches();
        assertThat(first.items()).isEqualTo(all.subList(0, 2));
        assertThat(rest.items()).isEqualTo(all.subList(2, all.size()));
        node.admin().get("/api/admin/switches?cursor=x").expectBadField("cursor");
    }

    @Test
    void noOriginIsAllowedByDefault() {
        Api page = node.anonymous().with("Origin", SHOP);

        assertThat(page.get("/api/sales").expect(200).header(ALLOWED)).isNull();
        assertThat(page.send("OPTIONS", "/api/sessions", null).expect(405).header(ALLOWED))
                .isNull();
    }

    @Test
    void aListedOriginMayCallTheShoppersApiAndReadItsRefusals() {
        set("corsOrigins", JsonArray.of("HTTPS://Shop.Example:443/"));
        assertThat(defence.settings().corsOrigins()).containsExactly(SHOP);
        Api page = node.shopper().with("Origin", SHOP);

        Answer preflight = page.send("OPTIONS", "/api/sales/s_1/buy/x", null).expect(204);
        assertThat(preflight.header(ALLOWED)).isEqualTo(SHOP);
        assertThat(preflight.header("Access-Control-Allow-Headers"))
                .contains("Authorization", "Content-Type", "Idempotency-Key");
        assertThat(preflight.header("Access-Control-Allow-Credentials")).isNull();
        Answer refused = page.post("/api/sales/s_1/buy/x").expect(ErrorCode.BAD_PATH);
        assertThat(refused.header(ALLOWED)).isEqualTo(SHOP);
        assertThat(refused.header("Access-Control-Expose-Headers")).contains("Retry-After");

        assertThat(node.anonymous().get("/api/sales").header("Vary")).isEqualTo("Origin");
        for (Answer other : List.of(
                page.with("Origin", SHOP + ".evil.example").get("/api/sales"),
                page.with("Origin", "null").get("/api/sales"),
                page.send("OPTIONS", "/api/admin/sales", null),
                node.admin().with("Origin", SHOP).get("/api/admin/sales"))) {
            assertThat(other.header(ALLOWED)).isNull();
        }
    }

    @Test
    void anOriginIsASchemeAndAHost() {
        for (String origin : List.of("*", "null", "shop.example", SHOP + "/page", SHOP + "\r\nX: y")) {
            node.admin()
                    .send("PATCH", "/api/admin/defence", JsonObject.of("corsOrigins", JsonArray.of(SHOP, origin)))
                    .expectBadField("corsOrigins[1]");
        }
        assertThat(defence.settings().corsOrigins()).isEmpty();
    }
}
