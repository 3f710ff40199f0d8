package io.seckill.console.defences;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.session.Workspace;
import io.seckill.model.defence.NewBan;

public final class BanForm {
    private BanForm() {}

    public static void show(Workspace workspace, String initialTarget, Runnable done) {
        Form form =
                workspace.form(tr("New ban")).describe(tr("Every request of a banned shopper or address is refused."));
        Field<String> target = form.text("target", tr("Shopper id, address or CIDR"), initialTarget, 64);
        Field<String> reason = form.text("reason", tr("Reason"), "", 255).optional(tr("Optional"));
        Field<Integer> hours = form.whole("seconds", tr("Hours"), 24, 1, NewBan.MAX_SECONDS / 3600)
                .optional(tr("Until it is lifted"));
        workspace.show(form.step(
                tr("Ban"),
                () -> workspace
                        .client()
                        .defence()
                        .ban(new NewBan(
                                target.value(),
                                reason.valueOrNull(),
                                hours.valueOrNull() == null ? null : 3600 * hours.value())),
                done));
    }
}
