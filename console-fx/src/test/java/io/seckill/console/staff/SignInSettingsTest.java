package io.seckill.console.staff;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.User;
import io.seckill.model.Ids;
import io.seckill.model.Role;
import io.seckill.model.account.CodeSettings;
import io.seckill.model.client.AdminClient;
import io.seckill.model.staff.NewStaffMember;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.staff.TestAuthenticator;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SignInSettingsTest {
    private static final String PASSWORD = "a staff password";

    private final TestNode node = TestNode.shared();
    private final AdminClient admin =
            AdminClient.withToken(node.url(), node.admin().token());

    @AfterEach
    void restore() {
        admin.signIns().requireSecondFactor(false);
        admin.signIns().setCodes(CodeSettings.DEFAULTS);
    }

    @Test
    void anOwnerWhoMustEnrolDoesSoSignsInWithACodeAndSetsTheLimits(@TempDir Path home) throws Exception {
        String name = admin.staff()
                .create(new NewStaffMember("owner-" + Ids.next(), PASSWORD, Role.OWNER))
                .username();
        admin.signIns().requireSecondFactor(true);
        try (User user = new User(home)) {
            user.type("server", node.url().toString())
                    .type("username", name)
                    .type("password", PASSWORD)
                    .click("submit");
            TestAuthenticator app = new TestAuthenticator(user.text("totp-key"));
            user.type("oneTimePassword", "12345").click("enrol").isAtFault("oneTimePassword");
            user.type("oneTimePassword", app.code(0)).click("enrol");
            List<String> recovery = user.text("recovery-codes").lines().toList();
            user.click("codes-kept").click("sign-out");

            user.type("password", PASSWORD)
                    .findsNo("oneTimePassword")
                    .click("submit")
                    .isAtFault("oneTimePassword");
            user.type("oneTimePassword", recovery.getFirst()).click("submit");

            user.clickText("Settings").clickText("Sign-in").sees("On, with 9 recovery codes left");
            user.click("edit-codes")
                    .type("smsCountries", "sg, Britain")
                    .click("submit")
                    .isAtFault("smsCountries");
            user.type("smsCountries", "sg, gb")
                    .type("smsCodesPerHour", "300")
                    .click("submit")
                    .findsNo("smsCountries");
        }
        assertThat(admin.signIns().codes()).isEqualTo(new CodeSettings(List.of("GB", "SG"), 100_000, 300));
    }
}
