package io.seckill.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.fixture.Slow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code install-service} under a root of the test's own, judged by systemd's tools. Nothing here starts the service. */
@Slow
@EnabledOnOs(OS.LINUX)
class InstallServiceTest {
    @TempDir
    Path folder;

    @Test
    void theServiceTakesOverAShopAndAnUpgradeKeepsItsSettingsAndItsHome() throws Exception {
        System.setProperty("seckill.root", "..");
        Path root = folder.resolve("root");
        Path home = Files.createDirectory(folder.resolve("home"));
        assertThat(install(Map.of(), "--home=" + home).output()).contains("holds no shop to move");
        Files.writeString(home.resolve("home.properties"), "secret=first\n");
        String movedFrom = "rabbitmq.home=" + home.toRealPath();

        CommandRun first = install(Map.of("SECKILL_MAIL_FROM", "\"A $hop\" <a@shop.test>"), "--home=" + home);
        assertThat(first.exitCode()).as(first.output()).isZero();
        assertThat(home).doesNotExist();
        assertThat(root.resolve("var/lib/seckill/home.properties")).content().contains(movedFrom);
        assertThat(root.resolve("etc/passwd")).content().containsPattern("(?m)^seckill:.*:/var/lib/seckill:.*nologin");
        assertThat(root.resolve("etc/systemd/system/multi-user.target.wants/seckill.service"))
                .isSymbolicLink();
        Path settings = root.resolve("etc/seckill/shop.env");
        assertThat(Files.getPosixFilePermissions(settings)).isEqualTo(PosixFilePermissions.fromString("rw-------"));

        Files.writeString(Files.createDirectory(home).resolve("home.properties"), "secret=second\n");
        assertThat(install(Map.of(), "--home=" + home).output()).contains("already has a home");
        Path stale = Files.createFile(root.resolve("usr/local/lib/seckill/lib/server/stale.jar"));
        assertThat(install(Map.of(), "--home=" + root.resolve("var/lib/seckill"))
                        .exitCode())
                .isZero();
        assertThat(stale).doesNotExist();
        assertThat(root.resolve("var/lib/seckill/home.properties")).content().contains("secret=first");
        assertThat(run("sh", "-c", ". \"$0\" && echo \"$SECKILL_MAIL_FROM\"", settings.toString()))
                .isEqualTo("\"A $hop\" <a@shop.test>");

        // systemd looks for the unit's program on this machine.
        Path unit = Files.writeString(
                folder.resolve("seckill.service"),
                Files.readString(root.resolve("etc/systemd/system/seckill.service"))
                        .replace("ExecStart=/", "ExecStart=" + root + "/"));
        assertThat(unit).content().contains("\nType=exec\n");
        assertThat(run("systemd-analyze", "verify", unit.toString())).doesNotContain("seckill.service");
        assertThat(run(root + "/usr/local/lib/seckill/seckill", "up", "--help")).contains("--domain");
    }

    private CommandRun install(Map<String, String> settings, String homeOption) {
        return CommandRun.of(
                settings, "install-service", "--domain=shop.test", "--root=" + folder.resolve("root"), homeOption);
    }

    private static String run(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
