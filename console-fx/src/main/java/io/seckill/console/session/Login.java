package io.seckill.console.session;

import io.seckill.model.StaffSignIn;
import io.seckill.model.client.AdminClient;
import io.seckill.model.staff.Me;
import java.net.URI;

/** A client that is signed in, and who it is. */
public record Login(AdminClient client, Me me) {
    /** Blocks. */
    public static Login open(URI server, StaffSignIn credentials) {
        AdminClient client = AdminClient.signIn(server, credentials);
        return new Login(client, client.staff().me());
    }
}
