package io.seckill.server.staff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.Renewal;
import io.seckill.model.Role;
import io.seckill.model.Session;
import io.seckill.model.StaffSignIn;
import io.seckill.model.account.PasswordChange;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.ApiException;
import io.seckill.model.staff.ApiKey;
import io.seckill.model.staff.LogEntry;
import io.seckill.model.staff.Me;
import io.seckill.model.staff.NewApiKey;
import io.seckill.model.staff.NewStaffMember;
import io.seckill.model.staff.SignInWays;
import io.seckill.model.staff.StaffEdit;
import io.seckill.model.staff.StaffMember;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.platform.Settings;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class StaffTest {
    private static final String PASSWORD = "a staff password";
    private static TestNode node;
    private static TestNode other;
    private static AdminClient owner;

    @BeforeAll
    static void start() {
        node = TestNode.start(Map.of("SECKILL_ADMIN_PASSWORD", PASSWORD));
        other = node.sibling(Map.of("SECKILL_ADMIN_PASSWORD", "read only at the first start"));
        owner = AdminClient.signIn(node.url(), "admin", PASSWORD);
    }

    @AfterAll
    static void stop() {
        other.close();
        node.close();
    }

    private static StaffMember hire(Role role) {
        return owner.staff().create(new NewStaffMember("Member-" + Ids.next(), PASSWORD, role));
    }

    private static Answer signIn(String username, String password) {
        return other.anonymous().post("/api/admin/sessions", new StaffSignIn(username, password));
    }

    private static Session signIn(StaffMember member) {
        return signIn(member.username(), PASSWORD).expect(200).as(Session.class);
    }

    private static Answer renew(Session session) {
        return other.anonymous().post("/api/admin/sessions/refresh", new Renewal(session.refreshToken()));
    }

    private static void assertEnded(Session session) {
        Eventually.holds(
                () -> new Api(other, session.accessToken()).get("/api/admin/me").expect(ErrorCode.UNAUTHENTICATED));
        renew(session).expect(ErrorCode.UNAUTHENTICATED);
    }

    private static void assertRefused(ThrowingCallable call, ErrorCode code) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        ApiException.class, e -> assertThat(e.problem().code()).isEqualTo(code));
    }

    @Test
    void eachRoleMayDoItsOwnWork() {
        Api viewer = new Api(node, signIn(hire(Role.VIEWER)).accessToken());
        Api merchant = new Api(node, signIn(hire(Role.MERCHANT)).accessToken());

        viewer.get("/api/admin/sales").expect(200);
        assertThat(viewer.get("/api/admin/sign-in-ways")
                        .expect(200)
                        .as(SignInWays.class)
                        .anyShopper())
                .isFalse();
        viewer.post("/api/admin/sales", node.terms(1)).expect(ErrorCode.FORBIDDEN);
        merchant.post("/api/admin/sales", node.terms(1)).expect(201);
        merchant.get("/api/admin/staff").expect(ErrorCode.FORBIDDEN);
        merchant.post("/api/admin/api-keys", new NewApiKey("mine", Role.OWNER)).expect(ErrorCode.FORBIDDEN);
    }

    @Test
    void aUsernameIsTakenOnceWhateverItsCase() {
        assertRefused(
                () -> owner.staff().create(new NewStaffMember("ADMIN", PASSWORD, Role.VIEWER)),
                ErrorCode.ALREADY_EXISTS);
        assertRefused(
                () -> owner.staff().create(new NewStaffMember("two words", PASSWORD, Role.VIEWER)),
                ErrorCode.BAD_FIELD);
        signIn("admin", "read only at the first start").expect(ErrorCode.BAD_CREDENTIALS);
        signIn("nobody", PASSWORD).expect(ErrorCode.BAD_CREDENTIALS);
    }

    @Test
    void aChangeOfRoleOrARemovalEndsSessionsOnEveryNode() {
        StaffMember member = hire(Role.MERCHANT);
        Session asMerchant = renew(signIn(member)).expect(200).as(Session.class);
        other.anonymous()
                .post("/api/sessions/refresh", new Renewal(asMerchant.refreshToken()))
                .expect(ErrorCode.UNAUTHENTICATED);

        owner.staff().edit(member.id(), new StaffEdit(Role.VIEWER, null));
        assertEnded(asMerchant);
        Session asViewer = signIn(member);
        assertThat(AdminClient.withToken(other.url(), asViewer.accessToken())
                        .staff()
                        .me())
                .isEqualTo(new Me(member.id(), member.username(), Role.VIEWER, false));

        owner.staff().remove(member.id());
        assertEnded(asViewer);
        signIn(member.username(), PASSWORD).expect(ErrorCode.BAD_CREDENTIALS);
        assertThat(AdminClient.all(owner.staff()::list))
                .extracting(StaffMember::id)
                .doesNotContain(member.id());
    }

    @Test
    void theLastOwnerStays() {
        String id = owner.staff().me().id();
        owner.staff().remove(hire(Role.OWNER).id());

        assertRefused(() -> owner.staff().remove(id), ErrorCode.WRONG_STATE);
        assertRefused(() -> owner.staff().edit(id, new StaffEdit(Role.MERCHANT, null)), ErrorCode.WRONG_STATE);
        assertThat(owner.staff().me().role()).isEqualTo(Role.OWNER);
    }

    @Test
    void changingOnesPasswordKeepsOnlyThatClientSignedIn() {
        StaffMember member = hire(Role.VIEWER);
        Session elsewhere = signIn(member);
        AdminClient client = AdminClient.signIn(node.url(), member.username(), PASSWORD);

        client.staff().changePassword(new PasswordChange(PASSWORD, "a better password"));

        assertEnded(elsewhere);
        assertThat(client.staff().me().id()).isEqualTo(member.id());
        signIn(member.username(), "a better password").expect(200);
    }

    @Test
    void anOperatorResetsALostPasswordWithTheSettingsAlone() {
        StaffMember member = hire(Role.VIEWER);
        Session old = signIn(member);
        Settings settings = Settings.from(node.environment());

        AdminPassword.reset(settings, member.username(), "a recovered password", false);

        assertEnded(old);
        signIn(member.username(), "a recovered password").expect(200);
        assertThat(owner.staff().log(member.id(), null).items().get(0).actorName())
                .isEqualTo("operator");
        assertThatThrownBy(() -> AdminPassword.reset(settings, "admin", "short", false))
                .hasMessageContaining("8 to 256");
        assertThatThrownBy(() -> AdminPassword.reset(settings, "nobody", PASSWORD, false))
                .hasMessageContaining("nobody");
    }

    @Test
    void anApiKeyHasItsRoleOnEveryNodeUntilItIsRevoked() {
        ApiKey key = owner.staff().createKey(new NewApiKey("Warehouse", Role.VIEWER));
        Api integration = new Api(other, key.secret());

        Eventually.holds(
                () -> assertThat(integration.get("/api/admin/me").expect(200).as(Me.class))
                        .isEqualTo(new Me(key.id(), "Warehouse", Role.VIEWER, true)));
        integration.post("/api/admin/sales", node.terms(1)).expect(ErrorCode.FORBIDDEN);
        integration.get("/api/orders").expect(ErrorCode.UNAUTHENTICATED);
        assertThat(owner.staff().keys(null).items())
                .contains(new ApiKey(key.id(), "Warehouse", Role.VIEWER, key.createdAt(), null));

        owner.staff().revokeKey(key.id());
        Eventually.holds(() -> integration.get("/api/admin/me").expect(ErrorCode.UNAUTHENTICATED));
    }

    @Test
    void theLogSaysWhoChangedWhatAndKeepsNoSecret() {
        StaffMember member = hire(Role.MERCHANT);
        Api merchant = new Api(node, signIn(member).accessToken());
        String saleId =
                merchant.post("/api/admin/sales", node.terms(5)).expect(201).text("id");
        merchant.post("/api/admin/sales/" + saleId + "/stock", "{\"delta\": 0.5}")
                .expect(400);
        merchant.post("/api/admin/sales/" + saleId + "/stock", "{\"delta\": 3}").expect(200);

        List<LogEntry> entries = owner.staff().log(member.id(), null).items();

        assertThat(entries)
                .extracting(LogEntry::route)
                .containsExactly("POST /api/admin/sales/{id}/stock", "POST /api/admin/sales", "POST /api/admin/staff");
        assertThat(entries)
                .extracting(LogEntry::targets)
                .containsExactly(List.of(saleId), List.of(saleId), List.of(member.id()));
        assertThat(entries)
                .extracting(LogEntry::actorName)
                .containsExactly(member.username(), member.username(), "admin");
        assertThat(entries.get(0).details()).isEqualTo("{\"delta\":3}");
        assertThat(entries.get(2).details()).contains("merchant").doesNotContain(PASSWORD);
    }

    @Test
    void secretsInUrlsAndPersonalDataStayOutOfTheLog() {
        JsonNode sent = Json.read(
                "{\"url\":\"https://me:pw@hooks.example/T0KEN?k=1\",\"items\":[{\"phone\":\"13800138000\",\"n\":1}]}",
                JsonNode.class);

        assertThat(ChangeDetails.redacted(sent, false).toString())
                .isEqualTo("{\"url\":\"https://hooks.example/...\",\"items\":[{\"phone\":\"(hidden)\",\"n\":1}]}");
    }

    @Test
    void aChangeThatCannotBeLoggedIsNotMade() {
        node.database().update("RENAME TABLE change_log TO change_log_away");
        try {
            assertThatThrownBy(() -> owner.staff().createKey(new NewApiKey("While away", Role.VIEWER)))
                    .isInstanceOf(ApiException.class);
        } finally {
            node.database().update("RENAME TABLE change_log_away TO change_log");
        }

        assertThat(owner.staff().keys(null).items()).extracting(ApiKey::name).doesNotContain("While away");
    }

    @Test
    void aChangeIsInTheLogBeforeItIsMadeSoThatNoCrashCanLoseIt() {
        String productId = node.product(1);
        node.database()
                .update("CREATE TRIGGER logged_first BEFORE UPDATE ON products FOR EACH ROW SET NEW.description ="
                        + " (SELECT CONCAT(status, ' ', details) FROM change_log WHERE targets = '" + productId + "')");
        try {
            assertThat(node.admin()
                            .send("PATCH", "/api/admin/products/" + productId, "{\"name\":\"Pot\"}")
                            .expect(200)
                            .text("description"))
                    .isEqualTo("500 {\"name\":\"Pot\"}");
        } finally {
            node.database().update("DROP TRIGGER logged_first");
        }

        assertThat(owner.staff().log(productId, null).items())
                .extracting(LogEntry::status)
                .containsExactly(200);
    }
}
