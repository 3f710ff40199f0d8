package io.seckill.model.client;

import io.seckill.model.Page;
import io.seckill.model.Session;
import io.seckill.model.account.PasswordChange;
import io.seckill.model.staff.ApiKey;
import io.seckill.model.staff.LogEntry;
import io.seckill.model.staff.Me;
import io.seckill.model.staff.NewApiKey;
import io.seckill.model.staff.NewStaffMember;
import io.seckill.model.staff.SignInWays;
import io.seckill.model.staff.StaffEdit;
import io.seckill.model.staff.StaffMember;
import org.jspecify.annotations.Nullable;

/** Staff, API keys and the change log. */
public final class StaffApi {
    private final Transport transport;

    StaffApi(Transport transport) {
        this.transport = transport;
    }

    public Me me() {
        return transport.get("/me", Me.class);
    }

    public SignInWays signInWays() {
        return transport.get("/sign-in-ways", SignInWays.class);
    }

    /** Ends the caller's other sessions; this client stays signed in. */
    public void changePassword(PasswordChange change) {
        Session session = transport.send("POST", "/me/password", change, Session.class);
        transport.use(session.accessToken(), session.refreshToken());
    }

    /** Oldest first. */
    public Page<StaffMember> list(@Nullable String cursor) {
        return transport.page(Transport.query("/staff", "cursor", cursor), StaffMember.class);
    }

    public StaffMember create(NewStaffMember member) {
        return transport.send("POST", "/staff", member, StaffMember.class);
    }

    public StaffMember edit(String id, StaffEdit edit) {
        return transport.send("PATCH", "/staff/" + Transport.segment(id), edit, StaffMember.class);
    }

    public void remove(String id) {
        transport.send("DELETE", "/staff/" + Transport.segment(id), null);
    }

    /** Oldest first. */
    public Page<ApiKey> keys(@Nullable String cursor) {
        return transport.page(Transport.query("/api-keys", "cursor", cursor), ApiKey.class);
    }

    public ApiKey createKey(NewApiKey key) {
        return transport.send("POST", "/api-keys", key, ApiKey.class);
    }

    public void revokeKey(String id) {
        transport.send("DELETE", "/api-keys/" + Transport.segment(id), null);
    }

    /** Newest first; with an id, only the changes made by it or to it. */
    public Page<LogEntry> log(@Nullable String about, @Nullable String cursor) {
        return transport.page(Transport.query("/change-log", "about", about, "cursor", cursor), LogEntry.class);
    }
}
