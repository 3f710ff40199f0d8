package io.seckill.server.auth;

import static io.seckill.server.auth.TestShopper.me;
import static io.seckill.server.auth.TestShopper.renew;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Session;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SessionOutageTest {
    @Test
    void sessionsOutliveEitherServiceAndThoseThatEndedStayEnded() {
        try (TestNode node = TestNode.start(Map.of())) {
            TestShopper shopper = TestShopper.signUp(node);
            Session spent = shopper.signIn();
            Session kept = renew(node, spent).expect(200).as(Session.class);
            Session signedOut = shopper.signIn();
            new Api(node, signedOut.accessToken())
                    .send("DELETE", "/api/sessions/current", null)
                    .expect(204);

            // An error of the kind that a server in trouble gives.
            node.database()
                    .update("CREATE TRIGGER outage BEFORE INSERT ON sessions FOR EACH ROW SIGNAL SQLSTATE 'HY000'");
            Session bridged = renew(node, kept).expect(200).as(Session.class);
            assertThat(bridged.refreshToken()).isEqualTo(kept.refreshToken());
            me(node, bridged).expect(200);
            renew(node, signedOut).expect(ErrorCode.UNAUTHENTICATED);
            String altered = kept.refreshToken().replaceFirst("\\.(\\d+\\.\\w+)$", ".1$1");
            renew(node, new Session("", altered, 0)).expect(ErrorCode.UNAVAILABLE);
            node.database().update("DROP TRIGGER outage");

            node.deleteKeys();
            // As when the sign-out is long past.
            node.database().update("DELETE FROM revocations");
            node.restart(Map.of());
            renew(node, spent).expect(ErrorCode.UNAUTHENTICATED);
            renew(node, signedOut).expect(ErrorCode.UNAUTHENTICATED);
            Session renewed = renew(node, kept).expect(200).as(Session.class);
            assertThat(renewed.refreshToken()).isNotEqualTo(kept.refreshToken());
            me(node, renewed).expect(200);
        }
    }
}
