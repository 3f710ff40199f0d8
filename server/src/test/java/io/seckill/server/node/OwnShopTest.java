package io.seckill.server.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.model.ErrorCode;
import io.seckill.model.account.SignInOptions;
import io.seckill.model.account.SignUp;
import io.seckill.model.shop.ShopPlace;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What a live shop keeps in its ledger, so that its nodes agree and no other shop gets in its way. */
class OwnShopTest {
    private static final String PLACE = "/api/admin/shop/place";
    private static final Map<String, String> UNSTATED =
            Map.of("SECKILL_NAMESPACE", "", "SECKILL_PHONE_REGION", "", "SECKILL_TRIAL", "");

    private static TestNode node;

    @BeforeAll
    static void start() {
        node = TestNode.start(UNSTATED);
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void twoShopsOnTheSameServicesKeepTheirOwnOrders() {
        try (TestNode other = TestNode.start(UNSTATED)) {
            assertThat(namespace(other)).startsWith("seckill-").isNotEqualTo(namespace(node));
            for (TestNode shop : List.of(node, other)) {
                TestSale sale = shop.sale(2);
                sale.hold(shop.shopper(), 1);
                assertThat(sale.settledBooks().held()).isOne();
            }

            assertThatThrownBy(() -> other.sibling(Map.of("SECKILL_NAMESPACE", namespace(node))))
                    .hasMessageContainingAll("SECKILL_NAMESPACE", "another shop", namespace(node) + ":ledger");
        }
    }

    private static String namespace(TestNode of) {
        return of.parts().settings().namespace();
    }

    @Test
    void theRegionAndTheUrlAreStatedOnceForAllNodes() {
        assertThat(place(node)).isEqualTo(new ShopPlace(null, null, null));
        assertThat(signUp("13800138000").expectBadField("phone").text("detail")).contains("starts with +");
        signUp("+8613800138000").expect(201);
        setCheckout("https://pay.example/").expect(ErrorCode.WRONG_STATE);
        setCheckout("http://localhost:3000/").expect(200);

        Map<String, String> stating =
                Map.of("SECKILL_PHONE_REGION", "de", "SECKILL_PUBLIC_URL", "https://shop.example/");
        try (TestNode second = node.sibling(stating)) {
            assertThat(namespace(second)).isEqualTo(namespace(node));
            Eventually.get(() -> place(node), new ShopPlace("DE", "https://shop.example", null)::equals);
            setCheckout("https://pay.example/").expect(200);
            assertThat(signUp("0151 23456789").expect(201).text("phone")).isEqualTo("+4915123456789");
            assertThatThrownBy(() -> node.sibling(Map.of("SECKILL_PHONE_REGION", "US")))
                    .hasMessageContainingAll("SECKILL_PHONE_REGION", "is US, but this shop has DE");

            edit(new ShopPlace("XX", null, null)).expectBadField("phoneRegion");
            edit(new ShopPlace("FR", "shop.example", null)).expectBadField("publicUrl");
            assertThat(edit(JsonObject.of("publicUrl", "https://sale.example")).as(ShopPlace.class))
                    .isEqualTo(new ShopPlace("DE", "https://sale.example", null));
            edit(JsonObject.of("phoneRegion", "at")).expect(200);

            second.restart(Map.of());
            assertThat(second.admin().get("/api/admin/checkout").text("publicUrl"))
                    .isEqualTo("https://sale.example");
            assertThat(second.anonymous()
                            .get("/api/sign-in-options")
                            .as(SignInOptions.class)
                            .phoneRegion())
                    .isEqualTo("AT");
        }
    }

    private static ShopPlace place(TestNode at) {
        return at.admin().get(PLACE).expect(200).as(ShopPlace.class);
    }

    private static Answer edit(Object body) {
        return node.admin().send("PATCH", PLACE, body);
    }

    private static Answer setCheckout(String url) {
        return node.admin().send("PUT", "/api/admin/checkout", JsonObject.of("url", url));
    }

    private static Answer signUp(String phone) {
        return node.anonymous().post("/api/shoppers", new SignUp(phone, "a long enough password", null, null));
    }
}
