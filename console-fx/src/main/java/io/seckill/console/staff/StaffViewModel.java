package io.seckill.console.staff;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNull;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.session.Workspace;
import io.seckill.console.work.Pager;
import io.seckill.model.Role;
import io.seckill.model.client.StaffApi;
import io.seckill.model.staff.ApiKey;
import io.seckill.model.staff.NewApiKey;
import io.seckill.model.staff.NewStaffMember;
import io.seckill.model.staff.StaffEdit;
import io.seckill.model.staff.StaffMember;

/** Who may use the admin API: members of staff, and programs with a key. */
public final class StaffViewModel {
    private final Workspace workspace;
    private final Pager<StaffMember> members;
    private final Pager<ApiKey> keys;

    public StaffViewModel(Workspace workspace) {
        this.workspace = workspace;
        members = new Pager<>(workspace.connection(), cursor -> api().list(cursor));
        keys = new Pager<>(workspace.connection(), cursor -> api().keys(cursor));
    }

    void addMember() {
        Form form = workspace.form(tr("New member"));
        Field<String> username = form.text("username", tr("User name"), "", 64);
        Field<String> password = PasswordForm.newPassword(form, "password");
        Field<Role> role = role(form, Role.VIEWER);
        workspace.show(form.step(
                tr("Add"),
                () -> api().create(new NewStaffMember(username.value(), password.value(), role.value())),
                members::refresh));
    }

    void edit(StaffMember member) {
        Form form = workspace.form(member.username()).describe(tr("A change signs this member out everywhere."));
        Field<Role> role = role(form, member.role());
        Field<String> password = PasswordForm.newPassword(form, "password").optional(tr("Unchanged"));
        workspace.show(form.step(
                tr("Save"),
                () -> api().edit(
                                member.id(),
                                new StaffEdit(
                                        role.value() == member.role() ? null : role.value(), password.valueOrNull())),
                members::refresh));
    }

    void remove(StaffMember member) {
        workspace.confirm(
                tr("Remove %s?", member.username()),
                tr("They are signed out and cannot sign in again. Their changes stay in the log."),
                tr("Remove"),
                () -> api().remove(member.id()),
                members::refresh);
    }

    void removeSecondFactor(StaffMember member) {
        workspace.confirm(
                tr("Remove the authenticator of %s?", member.username()),
                tr("They are signed out, and can sign in with their password and set up another."),
                tr("Remove"),
                () -> workspace.client().signIns().removeSecondFactor(member.id()),
                members::refresh);
    }

    void createKey() {
        Form form = workspace.form(tr("New API key"));
        Field<String> name = form.text("name", tr("Name"), "", 64);
        Field<Role> role = role(form, Role.VIEWER);
        workspace.show(form.action(tr("Add"), () -> api().createKey(new NewApiKey(name.value(), role.value())), key -> {
            keys.refresh();
            workspace
                    .dialogs()
                    .reveal(key.name(), tr("Copy the key now. It is never shown again."), requireNonNull(key.secret()));
        }));
    }

    void revoke(ApiKey key) {
        workspace.confirm(
                tr("Revoke %s?", key.name()),
                tr("Whatever uses this key stops working at once."),
                tr("Revoke"),
                () -> api().revokeKey(key.id()),
                keys::refresh);
    }

    static String powers(Role role) {
        return switch (role) {
            case VIEWER -> tr("Reads everything but secrets");
            case MERCHANT -> tr("Also runs products, sales, orders and simulations");
            case OWNER -> tr("Also manages staff, keys and settings");
        };
    }

    private static Field<Role> role(Form form, Role initial) {
        Field<Role> role = form.choice("role", tr("Role"), initial);
        form.onChange(() -> role.hint(powers(role.valueOr(initial))));
        return role;
    }

    private StaffApi api() {
        return workspace.client().staff();
    }

    Pager<StaffMember> members() {
        return members;
    }

    Pager<ApiKey> keys() {
        return keys;
    }
}
