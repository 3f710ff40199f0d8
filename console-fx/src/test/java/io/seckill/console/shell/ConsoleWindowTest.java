package io.seckill.console.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.User;
import io.seckill.db.local.Ports;
import io.seckill.model.Json;
import io.seckill.model.Role;
import io.seckill.model.client.AdminClient;
import io.seckill.model.staff.NewStaffMember;
import io.seckill.model.staff.StaffEdit;
import io.seckill.model.staff.StaffMember;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsoleWindowTest {
    private static final String PASSWORD = "a long password";

    @TempDir
    Path home;

    private final TestNode node = TestNode.shared();
    private final AdminClient admin =
            AdminClient.withToken(node.url(), node.admin().token());

    @Test
    void aViewerSignsInByHandAndIsOfferedNoChange() throws Exception {
        StaffMember viewer = member(Role.VIEWER);
        try (User user = new User(home)) {
            user.type("server", node.url().getAuthority()).type("username", viewer.username());
            user.type("password", "not the password").click("submit").finds("form-error");
            user.type("password", PASSWORD)
                    .press(KeyCode.ENTER)
                    .finds("home")
                    .findsNo("step-goods")
                    .click("go-schedule")
                    .finds("timeline")
                    .findsNo("new-sale");
            user.press(KeyCode.SHORTCUT, KeyCode.DIGIT1).finds("products").findsNo("new-product");
            user.click("go-settings").finds("change_log").findsNo("staff").findsNo("api_keys");
        }
        assertThat(home.resolve("preferences"))
                .content()
                .contains(viewer.username())
                .doesNotContain(PASSWORD);
    }

    @Test
    void aDialogIsWorkedByKeyboardAndAMessageCoversNoButton() throws Exception {
        try (User user = User.beside(node, home)) {
            user.click("go-products")
                    .finds("products")
                    .press(KeyCode.SHORTCUT, KeyCode.N)
                    .finds("name")
                    .press(KeyCode.ESCAPE)
                    .findsNo("name");

            user.click("new-product")
                    .type("name", "Typed")
                    .press(KeyCode.ESCAPE)
                    .hasFocusOn("cancel")
                    .press(KeyCode.ESCAPE)
                    .findsNo("name");

            user.click("new-product")
                    .type("name", "By keyboard")
                    .press(KeyCode.ENTER)
                    .hasFocusOn("sku");
            user.type("sku", "KEYS")
                    .type("priceMinor", "5")
                    .type("stock", "1")
                    .type("description", "Two")
                    .press(KeyCode.ENTER)
                    .finds("submit");
            user.press(KeyCode.SHORTCUT, KeyCode.ENTER).findsNo("submit").sees("Saved By keyboard");
            assertThat(user.layoutFaults()).isEmpty();
        }
    }

    @Slow
    @Test
    void aFormOutlivesTheServerAndTheConsoleReconnects() throws Exception {
        TestNode other = node.sibling(Map.of("SECKILL_PORT", Integer.toString(Ports.free())));
        try (User user = User.beside(other, home)) {
            user.click("go-products").click("new-product");
            user.type("name", "Survivor")
                    .type("sku", "SURVIVOR")
                    .type("stock", "1")
                    .type("priceMinor", "5");
            other.close();
            user.click("submit")
                    .reads("form-error", "The server did not answer")
                    .reads("name", "Survivor")
                    .hasBehind("banner", true);
            try (TestNode back = node.sibling(
                    Map.of("SECKILL_PORT", Integer.toString(other.url().getPort())))) {
                user.hasBehind("banner", false)
                        .click("submit")
                        .findsNo("submit")
                        .sees("SURVIVOR");
                assertThat(back.url()).isEqualTo(other.url());
            }
        }
    }

    @Test
    void anEndedSessionAsksForThePasswordAboveTheOpenFormAndTakesTheNewRole() throws Exception {
        StaffMember merchant = member(Role.MERCHANT);
        try (User user = new User(home)) {
            user.type("server", node.url().toString())
                    .type("username", merchant.username())
                    .type("password", PASSWORD)
                    .click("submit");
            user.click("go-products").click("new-product").type("name", "Half done");
            admin.staff().edit(merchant.id(), new StaffEdit(Role.OWNER, "another password"));
            user.sees("Sign in again")
                    .type("password", "another password")
                    .click("submit")
                    .reads("name", "Half done");
            user.hasBehind("banner", false);
            user.click("cancel").click("go-settings").finds("api_keys");
        }
    }

    @Test
    void closingInMidSimulationLeavesNoProcessAndNoRehearsal() throws Exception {
        List<ProcessHandle> before = ProcessHandle.current().descendants().toList();
        List<ProcessHandle> started;
        try (User user = User.beside(node, home)) {
            user.click("go-simulations")
                    .click("new-simulation")
                    .type("shoppers", "1000")
                    .click("force")
                    .click("submit");
            user.reads("simulation-note", "Warming up:");
            started = ProcessHandle.current()
                    .descendants()
                    .filter(child -> !before.contains(child))
                    .toList();
        }
        assertThat(started).isNotEmpty();
        Eventually.holds(() -> assertThat(started).noneMatch(ProcessHandle::isAlive));
        assertThat(admin.rehearsals().list(null).items()).isEmpty();
    }

    private StaffMember member(Role role) {
        return admin.staff().create(new NewStaffMember("the-" + Json.name(role), PASSWORD, role));
    }
}
