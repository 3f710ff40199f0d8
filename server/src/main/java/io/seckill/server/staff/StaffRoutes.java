package io.seckill.server.staff;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Page;
import io.seckill.model.staff.NewStaffMember;
import io.seckill.model.staff.StaffEdit;
import io.seckill.model.staff.StaffMember;
import io.seckill.server.auth.Passwords;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Revisions;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;

/** Owners manage the staff. */
public final class StaffRoutes {
    private final Inbox inbox;
    private final Revisions revisions;
    private final Members members;
    private final Passwords passwords;

    public StaffRoutes(Database database, Inbox inbox, Revisions revisions, Passwords passwords) {
        this.inbox = inbox;
        this.revisions = revisions;
        this.passwords = passwords;
        members = new Members(database);
    }

    public void addTo(Routes routes) {
        routes.add(Route.get("/api/admin/staff", "List the staff")
                .access(Access.OWNER)
                .answersPage(StaffMember.class)
                .blocking(call -> Page.of(
                        members.list(call.cursor(Ids.STAFF, 0), call.pageSize() + 1),
                        call.pageSize(),
                        StaffMember::id)));
        routes.add(Route.post("/api/admin/staff", "Add a member of staff")
                .access(Access.OWNER)
                .body(NewStaffMember.class)
                .answers(201, StaffMember.class)
                .refuses(ErrorCode.ALREADY_EXISTS)
                .async(this::create));
        routes.add(Route.patch("/api/admin/staff/{id}", "Change a member's role or password, which ends their sessions")
                .access(Access.OWNER)
                .body(StaffEdit.class)
                .answers(200, StaffMember.class)
                .refuses(ErrorCode.WRONG_STATE)
                .async(this::edit));
        routes.add(Route.delete("/api/admin/staff/{id}", "Remove a member of staff")
                .access(Access.OWNER)
                .refuses(ErrorCode.WRONG_STATE)
                .blockingEmpty(call -> {
                    members.remove(call.id(Ids.STAFF));
                    revisions.refresh();
                }));
    }

    private Future<StaffMember> create(Call call) {
        NewStaffMember member = call.body(NewStaffMember.class);
        return passwords
                .hash(member.password())
                .compose(hash -> inbox.submit(() -> members.create(member.username(), hash, member.role())));
    }

    private Future<StaffMember> edit(Call call) {
        StaffEdit edit = call.body(StaffEdit.class);
        Future<String> hashed = edit.password() == null ? Future.succeededFuture() : passwords.hash(edit.password());
        return hashed.compose(hash -> inbox.submit(() -> {
            StaffMember member = members.edit(call.id(Ids.STAFF), edit.role(), hash);
            revisions.refresh();
            return member;
        }));
    }
}
