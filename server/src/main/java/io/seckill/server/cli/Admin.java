package io.seckill.server.cli;

import io.seckill.model.ErrorCode;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.ApiException;
import java.net.URI;
import java.util.Map;

/** Signs a command in to the admin API. */
final class Admin {
    static final String USERNAME = "admin";

    private Admin() {}

    static AdminClient signIn(URI server, Map<String, String> variables) {
        String key = variables.get("SECKILL_API_KEY");
        if (key != null) {
            return AdminClient.withToken(server, key);
        }
        String password = variables.get("SECKILL_ADMIN_PASSWORD");
        if (password == null) {
            throw new CommandFailure("Set SECKILL_API_KEY or SECKILL_ADMIN_PASSWORD to sign in to " + server + ".");
        }
        try {
            return AdminClient.signIn(server, USERNAME, password);
        } catch (ApiException refused) {
            if (refused.problem().code() == ErrorCode.SECOND_FACTOR_REQUIRED) {
                throw new CommandFailure(
                        USERNAME + " has an authenticator, so this command needs an API key in SECKILL_API_KEY.");
            }
            throw new CommandFailure("Cannot sign in to " + server + " as " + USERNAME
                    + " with SECKILL_ADMIN_PASSWORD: " + refused.getMessage()
                    + ". If that password was changed, " + Shell.launcher() + " reset-admin-password resets it.");
        }
    }
}
