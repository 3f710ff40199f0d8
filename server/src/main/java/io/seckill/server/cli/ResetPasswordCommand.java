package io.seckill.server.cli;

import io.seckill.server.platform.Settings;
import io.seckill.server.staff.AdminPassword;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "reset-admin-password",
        description = {
            "Give a staff member a new password, print it, and end their sessions.",
            "It works on the services that the environment names, or else on a home. A home's admin gets the password"
                    + " in its local.env back."
        })
final class ResetPasswordCommand implements Callable<Integer> {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int PASSWORD_BYTES = 12;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    HomeOption home = new HomeOption();

    @Option(names = "--user", paramLabel = "NAME", description = "The staff member (default: admin).")
    String username = Admin.USERNAME;

    @Option(names = "--remove-second-factor", description = "Also remove their authenticator and recovery codes.")
    boolean removeSecondFactor;

    @Override
    public Integer call() {
        return HomeOption.ownServices(spec)
                .map(settings -> reset(settings, newPassword()))
                .orElseGet(this::resetInHome);
    }

    private int resetInHome() {
        return HomeNode.withServices(home.path(), variables -> {
            Settings settings = Settings.from(variables);
            // The console, audit and the demo sign in with the home's password, so no other would do.
            boolean homesAdmin = username.equalsIgnoreCase(Admin.USERNAME);
            return reset(settings, homesAdmin ? settings.required("SECKILL_ADMIN_PASSWORD") : newPassword());
        });
    }

    private int reset(Settings settings, String password) {
        AdminPassword.reset(settings, username, password, removeSecondFactor);
        spec.commandLine().getOut().println("The password of " + username + " is now " + password);
        if (removeSecondFactor) {
            spec.commandLine().getOut().println("They have no authenticator now.");
        }
        return ExitCode.OK;
    }

    private static String newPassword() {
        byte[] bytes = new byte[PASSWORD_BYTES];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
