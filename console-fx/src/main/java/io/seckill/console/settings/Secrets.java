package io.seckill.console.settings;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.session.Workspace;
import io.seckill.console.work.Runner;
import io.seckill.model.webhook.SigningSecret;

/** Shows or replaces the signing secret of the checkout or of a webhook. */
record Secrets(Workspace workspace, Runner.Job<SigningSecret> reading, Runner.Job<SigningSecret> replacing) {

    void show() {
        workspace.perform(reading, this::reveal);
    }

    void replace() {
        workspace.show(workspace
                .form(tr("Replace the signing secret?"))
                .describe(
                        tr("The old one stops working at once, so messages fail until the other side has the new one."))
                .dangerous()
                .action(tr("Replace"), replacing, this::reveal));
    }

    private void reveal(SigningSecret secret) {
        workspace
                .dialogs()
                .reveal(
                        tr("Signing secret"),
                        tr("Messages are signed with it, as Standard Webhooks describes. Keep it private."),
                        secret.secret());
    }
}
