package io.seckill.console.session;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.text.Formats;
import io.seckill.model.client.SecretApi;
import io.seckill.model.webhook.SecretChange;
import io.seckill.model.webhook.SigningSecret;
import java.util.function.Supplier;

/** Shows or replaces the signing secret of the checkout or of a webhook. */
public record Secrets(Workspace workspace, Supplier<SecretApi> api) {
    private enum Overlap {
        NONE(0),
        HOUR(3600),
        DAY(86_400),
        WEEK(7 * 86_400);

        final int seconds;

        Overlap(int seconds) {
            this.seconds = seconds;
        }
    }

    public void show() {
        workspace.perform(() -> api.get().get(), this::reveal);
    }

    public void replace() {
        workspace.perform(() -> api.get().get(), this::replace);
    }

    private void replace(SigningSecret present) {
        Form form = workspace
                .form(tr("Replace the signing secret?"))
                .describe(tr(
                                "Both secrets hold while you give the other side the new one. End the old one at once only if it has leaked.")
                        + overlapNote(present))
                .dangerous();
        Field<Overlap> overlap = form.choice("overlap", tr("The old secret ends"), Overlap.DAY);
        if (present.oldValidUntil() != null) {
            form.action(
                    "end-old",
                    tr("Only end the earlier one"),
                    () -> {},
                    () -> api.get().endOld(),
                    this::reveal);
        }
        workspace.show(form.action(
                tr("Replace"), () -> api.get().replace(new SecretChange(overlap.value().seconds)), this::reveal));
    }

    private void reveal(SigningSecret secret) {
        workspace
                .dialogs()
                .reveal(
                        tr("Signing secret"),
                        tr("Messages are signed with it, as Standard Webhooks describes. Keep it private.")
                                + overlapNote(secret),
                        secret.secret());
    }

    private static String overlapNote(SigningSecret secret) {
        return secret.oldValidUntil() == null
                ? ""
                : " " + tr("An earlier secret also holds until %s.", Formats.dateTime(secret.oldValidUntil()));
    }
}
