package io.seckill.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's installer, on a PATH where apt-get and systemctl only write down what they are asked. */
@EnabledOnOs(OS.LINUX)
class LauncherInstallTest {
    @TempDir
    Path programs;

    @Test
    void theServersThatAptAddsAreMaskedBeforeItCanStartThem() throws Exception {
        for (String name : List.of("apt-get", "systemctl")) {
            add(name, "echo " + name + " \"$*\"");
        }
        add("sudo", "exec \"$@\"");
        add("env", "exec /usr/bin/env \"$@\"");
        String script = """
say() { :; }
source ../scripts/install.sh
PATH=$0 assume_yes=true packages=(rabbitmq-server jq)
install_with_apt""";

        Process bash = new ProcessBuilder("bash", "-euc", script, programs.toString())
                .redirectErrorStream(true)
                .start();

        assertThat(bash.inputReader(UTF_8).readAllLines())
                .containsExactly(
                        "systemctl --quiet mask rabbitmq-server.service epmd.service epmd.socket",
                        "apt-get update -qq",
                        "apt-get install -y -qq --no-install-recommends rabbitmq-server jq");
    }

    private void add(String name, String line) throws IOException {
        Path program = Files.writeString(programs.resolve(name), "#!/bin/sh\n" + line + "\n");
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
    }
}
