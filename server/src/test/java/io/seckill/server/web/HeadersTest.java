package io.seckill.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import java.util.List;
import org.junit.jupiter.api.Test;

class HeadersTest {
    private final TestNode node = TestNode.shared();

    @Test
    void privateAnswersAndRefusedReadsAreNeverStored() {
        Api shopper = node.shopper();
        TestSale sale = node.sale(1);
        for (Answer answer : List.of(
                shopper.get("/api/orders").expect(200),
                sale.buy(shopper),
                node.admin().get("/api/admin/sales").expect(200),
                node.admin().get(sale.adminPath("/orders.csv")).expect(200),
                node.anonymous().get("/api/sales/s_1").expect(404))) {
            assertThat(answer.header("X-Content-Type-Options")).isEqualTo("nosniff");
            assertThat(answer.header("Cache-Control"))
                    .as("%s", answer)
                    .isEqualTo(answer.status() == 503 ? null : "no-store");
        }
        assertThat(node.anonymous().get("/api/sales/" + sale.id()).header("Cache-Control"))
                .doesNotContain("no-store");
    }

    @Test
    void theCrowdsAnswerCarriesThreeHeaders() {
        Answer refused = node.shopper().post("/api/sales/s_1/buy/x").expect(ErrorCode.BAD_PATH);

        assertThat(refused.headers().map())
                .containsOnlyKeys("content-type", "content-length", "x-content-type-options");
    }

    @Test
    void aPageCannotBeFramedAndStaysOnTlsOnceItCameThatWay() {
        Answer plain = node.anonymous().get("/").expect(200);
        Answer secure = node.anonymous().with("X-Forwarded-Proto", "https").get("/");

        assertThat(plain.header("X-Frame-Options")).isEqualTo("DENY");
        assertThat(plain.header("Content-Security-Policy")).contains("default-src");
        assertThat(plain.header("Referrer-Policy")).isNotNull();
        assertThat(plain.header("Strict-Transport-Security")).isNull();
        assertThat(secure.header("Strict-Transport-Security")).startsWith("max-age=");
    }
}
