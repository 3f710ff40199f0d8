package io.seckill.console.staff;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.form.Parsers;
import io.seckill.console.session.Workspace;
import io.seckill.model.account.Password;
import io.seckill.model.account.PasswordChange;

/** Lets whoever is signed in change their own password. */
public final class PasswordForm {
    private PasswordForm() {}

    public static void show(Workspace workspace) {
        Form form = workspace.form(tr("Change your password")).describe(tr("Your other sessions end."));
        Field<String> current = form.password("currentPassword", tr("Current password"));
        Field<String> next = newPassword(form, "newPassword");
        form.entry("repeated", tr("New password again"), "", typed -> {
                    if (!typed.equals(next.valueOrNull())) {
                        throw new Invalid(tr("Not the same"));
                    }
                    return typed;
                })
                .look(Entry.Look.SECRET);
        workspace.show(form.step(
                tr("Save"),
                () -> workspace.client().staff().changePassword(new PasswordChange(current.value(), next.value())),
                () -> workspace.dialogs().inform(tr("Saved"))));
    }

    static Entry<String> newPassword(Form form, String id) {
        return form.entry(id, tr("New password"), "", typed -> {
                    if (typed.length() < Password.MIN) {
                        throw new Invalid(tr("At least %s characters", Password.MIN));
                    }
                    return Parsers.text(Password.MAX).apply(typed);
                })
                .look(Entry.Look.SECRET);
    }
}
