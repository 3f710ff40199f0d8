package io.seckill.server.auth;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Session;
import io.seckill.model.account.RehearsalSignIn;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.web.Caller;
import io.vertx.core.json.JsonObject;
import org.junit.jupiter.api.Test;

class RehearsalSessionsTest {
    private final TestNode node = TestNode.shared();

    @Test
    void aRehearsalsShopperSignsInToThatRehearsalAlone() {
        String saleId = node.admin()
                .post("/api/admin/rehearsals", JsonObject.of("stock", 1, "shoppers", 3))
                .expect(201)
                .text("saleId");
        Caller.Shopper caller = new Caller.Shopper(2, 0, Ids.SALE.parse(saleId));
        String url = "/api/sales/" + saleId + "/rehearsal-sessions";
        node.as(caller).post(url, new RehearsalSignIn("wrong")).expect(ErrorCode.BAD_CREDENTIALS);
        node.shopper().post(url, new RehearsalSignIn(saleId)).expect(ErrorCode.NOT_FOUND);

        Session session = node.as(caller)
                .post(url, new RehearsalSignIn(saleId))
                .expect(200)
                .as(Session.class);

        assertThat(node.parts().tokens().check(session.accessToken(), false)).isEqualTo(caller);
        assertThat(session.refreshToken()).isNull();
        TestShopper.me(node, session).expect(ErrorCode.FORBIDDEN);
    }

    @Test
    void aRealSaleHasNoSuchSignIn() {
        String saleId = node.sale(1).id();

        node.shopper()
                .post("/api/sales/" + saleId + "/rehearsal-sessions", new RehearsalSignIn(saleId))
                .expect(ErrorCode.NOT_FOUND);
    }
}
