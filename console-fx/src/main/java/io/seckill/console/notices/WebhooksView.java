package io.seckill.console.notices;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Pickers;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.PlainScreen;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.webhook.DeliveryState;
import io.seckill.model.webhook.Webhook;
import io.seckill.model.webhook.WebhookDelivery;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class WebhooksView {
    private WebhooksView() {}

    public static Screen of(WebhooksViewModel model) {
        Table<Webhook> endpoints = new Table<Webhook>("endpoints", tr("Webhooks"), Webhook::id)
                .twoLines(tr("Address to call"), Table.FLEXIBLE, Webhook::url, WebhooksView::events)
                .text(tr("Waiting since"), 190, webhook -> Formats.dateTime(webhook.waitingSince()))
                .badge(tr("State"), 130, WebhooksView::health, WebhooksView::tone);
        model.endpoints().onValue(all -> {
            endpoints.show(all);
            if (endpoints.selected().get() == null) {
                endpoints.view().getSelectionModel().selectFirst();
            }
        });
        model.chosenId().bind(endpoints.selected().map(Webhook::id).orElse(""));
        HBox changes = Layouts.row(
                endpoints.action("edit", tr("Edit"), Feather.EDIT_2, any -> true, model::edit),
                endpoints.action(
                        "show-secret",
                        tr("Signing secret"),
                        Feather.EYE,
                        any -> true,
                        webhook -> model.secret(webhook).show()),
                endpoints.action(
                        "replace-secret",
                        tr("Replace the secret"),
                        Feather.REFRESH_CW,
                        any -> true,
                        webhook -> model.secret(webhook).replace()),
                endpoints.action("delete", tr("Delete"), Feather.TRASH_2, any -> true, model::delete));
        boolean owner = model.workspace().isOwner();
        VBox top = endpoints.card(
                Placeholder.of(
                        model.endpoints(),
                        model::load,
                        Ui.note(tr("A webhook tells your own systems of orders and sales as they happen."))),
                Ui.label(tr("Webhooks"), "panel-title"),
                Layouts.spacer(),
                Ui.shownIf(owner, changes),
                Ui.shownIf(
                        owner,
                        Ui.button(
                                "new-webhook",
                                tr("New webhook"),
                                Feather.PLUS,
                                model::create,
                                Styles.ACCENT,
                                "creates")));
        top.setMinHeight(205);
        top.setMaxHeight(205);
        return new PlainScreen(Layouts.column(12, top, log(model, endpoints)), model::load, model::poll);
    }

    private static VBox log(WebhooksViewModel model, Table<Webhook> endpoints) {
        Table<WebhookDelivery> log = new Table<WebhookDelivery>("deliveries", tr("Deliveries"), WebhookDelivery::id)
                .text(tr("Time"), 200, delivery -> Formats.timestamp(delivery.happenedAt()))
                .text(tr("Event"), 150, delivery -> Messages.label(delivery.event()))
                .badge(
                        tr("State"),
                        110,
                        delivery -> Messages.label(delivery.state()),
                        delivery -> switch (delivery.state()) {
                            case DELIVERED -> Tone.SUCCESS;
                            case PENDING -> Tone.WARNING;
                            case FAILED -> Tone.DANGER;
                        })
                .number(tr("Attempts"), 90, delivery -> Formats.count(delivery.attempts()))
                .text(
                        tr("Last answer"),
                        Table.FLEXIBLE,
                        delivery -> Formats.orNone(
                                delivery.lastError() != null ? delivery.lastError() : delivery.lastStatus()))
                .text(tr("Next attempt"), 180, delivery -> Formats.dateTime(delivery.nextAttemptAt()))
                .onOpen(model::inspect);
        boolean mayRun = model.workspace().mayRun();
        return log.card(
                model.deliveries(),
                Ui.note(tr("Nothing has been sent.")),
                Ui.label(tr("Deliveries"), "panel-title"),
                Layouts.spacer(),
                Pickers.filter("delivery-state", tr("Any status"), DeliveryState.class, model.state()),
                log.action("details", tr("Details"), Feather.FILE_TEXT, any -> true, model::inspect),
                Ui.shownIf(mayRun, log.action("resend", tr("Resend"), Feather.SEND, any -> true, model::resend)),
                Ui.shownIf(
                        mayRun,
                        endpoints.action(
                                "resend-failed",
                                tr("Resend all failed"),
                                Feather.REPEAT,
                                any -> true,
                                model::resendFailed)),
                Ui.shownIf(
                        model.workspace().isOwner(),
                        endpoints.action(
                                "discard-failed",
                                tr("Discard all failed"),
                                Feather.TRASH_2,
                                webhook -> webhook.failedSince() != null,
                                model::discardFailed)));
    }

    private static String events(Webhook webhook) {
        return webhook.events().isEmpty() ? tr("The usual events") : Messages.labels(webhook.events());
    }

    private static String health(Webhook webhook) {
        if (!webhook.enabled()) {
            return webhook.gone() ? tr("Answered 410") : tr("Switched off");
        } else if (webhook.failing()) {
            return tr("Failing");
        }
        return webhook.failedSince() == null ? tr("Healthy") : tr("Some failed");
    }

    private static Tone tone(Webhook webhook) {
        if (!webhook.enabled()) {
            return webhook.gone() ? Tone.DANGER : Tone.NEUTRAL;
        }
        return webhook.failing() || webhook.failedSince() != null ? Tone.DANGER : Tone.SUCCESS;
    }
}
