package io.seckill.server.token;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.signing.Signer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.web.Caller;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

class TokensTest {
    private final TestNode node = TestNode.shared();
    private final Tokens tokens = node.parts().tokens();
    private final Caller.Shopper shopper = new Caller.Shopper(Ids.next(), SessionIds.next(0), 0);
    private final long soon = System.currentTimeMillis() + 600_000;
    private final String good = tokens.issue(shopper, soon);

    private static String base64(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    private String signed(String purpose, JsonObject claims) {
        String content = good.substring(0, good.indexOf('.') + 1)
                + base64(claims.encode().getBytes(UTF_8));
        return content + "."
                + base64(new Signer(node.parts().settings().secrets(), purpose).sign(content.getBytes(UTF_8)));
    }

    @Test
    void unsignedExpiredWrongAudienceAndWrongKeyTokensAreRefused() {
        JsonObject claims = JsonObject.of("sub", "7", "aud", "shopper", "exp", soon / 1000);
        String payload = good.split("\\.", -1)[1];
        String unsigned = base64("{\"alg\":\"none\"}".getBytes(UTF_8)) + "." + payload;
        assertThat(tokens.check(signed("token:shopper", claims), false)).isEqualTo(new Caller.Shopper(7, 0, 0));

        for (String token : List.of(
                unsigned,
                unsigned + ".",
                good.substring(0, good.lastIndexOf('.') + 1),
                tokens.issue(shopper, System.currentTimeMillis() - 5000),
                signed("token:shopper", claims.copy().put("aud", "staff")),
                signed("token:shopper", JsonObject.of("sub", "7", "aud", "shopper")),
                signed("token:staff", claims),
                good.replace(payload, base64(claims.encode().getBytes(UTF_8))))) {
            new Api(node, token).get("/api/orders").expect(ErrorCode.UNAUTHENTICATED);
        }
    }

    @Test
    void shoppersAndStaffNeverStandInForEachOther() {
        new Api(node, good).get("/api/admin/me").expect(ErrorCode.UNAUTHENTICATED);
        node.admin().get("/api/orders").expect(ErrorCode.UNAUTHENTICATED);
        node.anonymous()
                .with("Cookie", "seckill_access=" + node.admin().token())
                .get("/api/admin/me")
                .expect(ErrorCode.UNAUTHENTICATED);
    }

    @Test
    void aRevocationIsForgottenOnlyOnceItsTokensHaveExpired() {
        Caller.Shopper earlier = new Caller.Shopper(shopper.id(), SessionIds.next(0), 0);
        Revocations revocations = tokens.revocations();
        revocations.end(shopper.id(), shopper.sessionId(), Duration.ofMinutes(15));
        revocations.end(earlier.id(), earlier.sessionId(), Duration.ofMinutes(-5));

        revocations.sweep();

        assertThat(tokens.check(good, false)).isNull();
        assertThat(revocations.ended(earlier.id(), earlier.sessionId())).isFalse();
        long rows = node.database()
                .call(sql -> sql.number("SELECT COUNT(*) FROM revocations WHERE account_id = ?", shopper.id()));
        assertThat(rows).isEqualTo(1);
    }
}
