package io.seckill.server.auth;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Role;
import io.seckill.model.Session;
import io.seckill.model.account.ShopperAccount;
import io.seckill.model.account.SignUp;
import io.seckill.model.client.AdminClient;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SignUpTest {
    private final TestNode node = TestNode.shared();

    private Answer signUp(String phone, String password) {
        return node.anonymous().post("/api/shoppers", JsonObject.of("phone", phone, "password", password));
    }

    @Test
    void aNewShopperSignsInSolvesTheCaptchaStepAndBuys() {
        Api shopper = new Api(node, TestShopper.signUp(node).signIn().accessToken());
        TestSale sale = node.sale(1);
        String url = "/api/sales/" + sale.id();

        assertThat(shopper.get(url + "/captcha").expect(200).text("kind")).isEqualTo("none");
        String path = shopper.post(url + "/path", "{}").expect(200).text("path");
        String orderId = Eventually.get(() -> shopper.post(url + "/buy/" + path), answer -> answer.status() != 503)
                .text("orderId");

        assertThat(sale.result(shopper, orderId).status()).isEqualTo(OrderStatus.HELD);
    }

    @Test
    void everySpellingOfANumberIsOneShopper() {
        ShopperAccount account =
                signUp("+86 137 0013 8000", TestShopper.PASSWORD).expect(201).as(ShopperAccount.class);

        assertThat(account.phone()).isEqualTo("+8613700138000");
        for (String spelling : List.of("137-0013-8000", " 13700138000 ", "0086 13700138000", "１３７００１３８０００")) {
            signUp(spelling, "another password").expect(ErrorCode.ALREADY_EXISTS);
        }
        Session session = new TestShopper(node, "137-0013-8000").signIn();
        assertThat(TestShopper.me(node, session).as(ShopperAccount.class)).isEqualTo(account);
    }

    @Test
    void badInputNamesItsField() {
        for (String phone : List.of("12345", "hello", "010 6552 9988", "13700138001 ext. 5", "' OR 1=1 --")) {
            signUp(phone, TestShopper.PASSWORD).expectBadField("phone");
        }
        signUp(TestShopper.newPhone(), "short").expectBadField("password");
        signUp(TestShopper.newPhone(), "x".repeat(257)).expectBadField("password");
    }

    @Test
    void ofSimultaneousSignUpsWithOneNumberOneSucceeds() {
        SignUp request = new SignUp(TestShopper.newPhone(), TestShopper.PASSWORD, null, null);

        var answers = Stream.generate(() -> node.anonymous().sendAsync("POST", "/api/shoppers", request))
                .limit(4)
                .toList();

        assertThat(answers.stream().map(answer -> answer.join().status()))
                .containsExactlyInAnyOrder(201, 409, 409, 409);
    }

    @Test
    void aPasswordIsKeptAsArgon2idAndMatchesHoweverItsAccentsAreComposed() {
        String phone = TestShopper.newPhone();
        signUp(phone, "caf\u00e9 密码 password").expect(201);

        assertThat(node.parts().auth().shoppers().withPhone(phone).orElseThrow().passwordHash())
                .startsWith("$argon2id$v=19$m=19456,t=2,p=1$");
        TestShopper shopper = new TestShopper(node, phone);
        shopper.signIn(node.anonymous(), "cafe\u0301 密码 password").expect(200);
        shopper.signIn(node.anonymous(), "cafe 密码 password").expect(ErrorCode.BAD_CREDENTIALS);
    }

    @Test
    void theFirstOwnerSignsInWithThePasswordFromTheSettings() {
        AdminClient admin =
                AdminClient.signIn(node.url(), "Admin", node.environment().get("SECKILL_ADMIN_PASSWORD"));

        assertThat(admin.staff().me().role()).isEqualTo(Role.OWNER);
        admin.signOut();
    }
}
