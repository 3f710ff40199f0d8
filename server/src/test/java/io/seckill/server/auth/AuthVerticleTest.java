package io.seckill.server.auth;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.Ids;
import io.seckill.server.channel.CodeSender;
import io.seckill.server.channel.Setup;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Rig;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.platform.Revisions;
import io.seckill.server.token.SessionIds;
import io.seckill.server.token.Vault;
import io.seckill.server.web.Admission;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Routes;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import io.vertx.junit5.VertxExtension;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class AuthVerticleTest {
    private static final String PASSWORD = "a long enough password";

    private final TestNode node = TestNode.shared();
    private AuthVerticle auth;
    private HttpClient client;

    private record Reply(int status, Buffer body) {}

    @BeforeEach
    void deploy(Vertx vertx) {
        Rig rig = new Rig(vertx, node);
        Revisions revisions = rig.deployRevisions();
        auth = rig.deploy(new AuthVerticle(
                vertx,
                rig.settings,
                rig.mysql,
                rig.redis,
                rig.clock,
                revisions,
                rig.troubles,
                new Vault(rig.settings, revisions),
                new PublicUrl(rig.settings, revisions, () -> 0),
                new CodeSender(new Setup(rig.settings, revisions), null, null)));
        Routes routes = new Routes();
        auth.addTo(routes);
        int port = rig.deployWeb(routes, new Admission(auth)::identify).port();
        client = vertx.createHttpClient(
                new HttpClientOptions().setDefaultHost("127.0.0.1").setDefaultPort(port));
    }

    private Reply post(String path, JsonObject body) {
        return client.request(HttpMethod.POST, path)
                .compose(request -> request.putHeader("Content-Type", "application/json")
                        .send(body.toBuffer())
                        .compose(response -> response.body().map(text -> new Reply(response.statusCode(), text))))
                .await();
    }

    @Test
    void aPasswordGivesASessionThatOtherNodesHonourAndThatRenews() {
        auth.shoppers().provide("+8613800990001", PASSWORD);
        JsonObject signIn = JsonObject.of("phone", "+8613800990001", "password", PASSWORD);

        assertThat(post("/api/sessions", signIn.copy().put("password", "another password")).status)
                .isEqualTo(401);
        JsonObject session = post("/api/sessions", signIn).body.toJsonObject();

        new Api(node, session.getString("accessToken")).get("/api/orders").expect(200);
        Reply renewed = post("/api/sessions/refresh", JsonObject.of("refreshToken", session.getString("refreshToken")));
        assertThat(auth.tokens()
                        .check(renewed.body.toJsonObject().getString("accessToken"), false)
                        .id())
                .isEqualTo(auth.shoppers()
                        .withPhone("+8613800990001")
                        .orElseThrow()
                        .accountId());
    }

    @Test
    void aTokenThatItRemembersStillEndsWithItsSession() {
        Caller.Shopper shopper = new Caller.Shopper(Ids.next(), SessionIds.next(0), 0);
        String token = node.as(shopper).token();
        assertThat(auth.tokens().check(token, false)).isEqualTo(shopper);
        assertThat(auth.tokens().check(token, true)).isNull();

        node.parts().tokens().revocations().end(shopper.id(), shopper.sessionId(), Duration.ofMinutes(15));

        Eventually.holds(() -> assertThat(auth.tokens().check(token, false)).isNull());
    }
}
