package io.seckill.console.session;

import io.seckill.model.client.AdminClient;
import io.seckill.model.staff.Me;
import java.net.URI;

/** A client that is signed in, and who it is. */
public record Login(AdminClient client, Me me) {

    /** Blocks. */
    public static Login open(URI server, String username, String password) {
        AdminClient client = AdminClient.signIn(server, username, password);
        return new Login(client, client.staff().me());
    }
}
