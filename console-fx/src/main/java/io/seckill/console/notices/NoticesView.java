package io.seckill.console.notices;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Pickers;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.PlainScreen;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Ui;
import io.seckill.model.Json;
import io.seckill.model.notice.Channel;
import io.seckill.model.notice.MailServer;
import io.seckill.model.notice.Notice;
import io.seckill.model.notice.NoticeRules;
import io.seckill.model.notice.NoticeSettings;
import io.seckill.model.notice.NoticeState;
import io.seckill.model.notice.SmsGateway;
import java.util.List;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class NoticesView {
    private NoticesView() {}

    public static Screen of(NoticesViewModel model) {
        VBox setup = Layouts.rebuilt(
                0,
                model.settings().value(),
                now -> List.of(Layouts.across(mail(model, now), sms(model, now), rules(model, now.rules()))));
        setup.setMinHeight(Region.USE_PREF_SIZE);
        return new PlainScreen(
                Layouts.column(12, Placeholder.staleNotice(model.settings()), setup, log(model)),
                model::load,
                model.log()::poll);
    }

    private static VBox mail(NoticesViewModel model, NoticeSettings now) {
        MailServer server = now.mail();
        String inbox = now.demoInboxUrl();
        String summary = server != null
                ? tr("%s, from %s", server.host(), server.from())
                : inbox != null
                        ? tr("The demo shows its mail at %s", inbox)
                        : tr("Not set up, so winners get no mail.");
        return channel(model, Channel.MAIL, summary, server != null, now.mailFixed(), () -> model.editMail(server));
    }

    private static VBox sms(NoticesViewModel model, NoticeSettings now) {
        SmsGateway gateway = now.sms();
        String summary = gateway == null ? tr("Not set up") : gateway.url();
        return channel(model, Channel.SMS, summary, gateway != null, now.smsFixed(), () -> model.editSms(gateway));
    }

    private static VBox channel(
            NoticesViewModel model, Channel channel, String summary, boolean set, boolean fixed, Runnable edit) {
        String id = Json.name(channel);
        boolean editable = model.workspace().isOwner() && !fixed;
        return Layouts.card(
                Layouts.heading(Messages.label(channel)),
                Ui.note(summary),
                Ui.shownIf(fixed, Ui.note(tr("The server's environment sets this."))),
                Layouts.row(
                        Ui.shownIf(
                                editable,
                                Ui.button("edit-" + id, set ? tr("Edit") : tr("Set up"), Feather.EDIT_2, edit)),
                        Ui.shownIf(
                                set && model.workspace().mayRun(),
                                Ui.button("test-" + id, tr("Send a test"), Feather.SEND, () -> model.test(channel))),
                        Ui.shownIf(
                                editable && set,
                                Ui.iconButton(
                                        "remove-" + id, tr("Remove"), Feather.TRASH_2, () -> model.remove(channel)))));
    }

    private static VBox rules(NoticesViewModel model, NoticeRules rules) {
        return Layouts.card(
                Layouts.heading(tr("Who is told")),
                Ui.note(
                        rules.staffEmails().isEmpty()
                                ? tr("No member of staff is mailed about troubles.")
                                : tr("Troubles go to %s", String.join(", ", rules.staffEmails()))),
                Ui.note(tr("Notices by SMS: %s", Messages.label(rules.smsNotices()))),
                Layouts.row(
                        Ui.shownIf(
                                model.workspace().isOwner(),
                                Ui.button("edit-rules", tr("Edit"), Feather.EDIT_2, () -> model.editRules(rules))),
                        Ui.button("preview", tr("Preview"), Feather.EYE, model::preview)));
    }

    private static VBox log(NoticesViewModel model) {
        Table<Notice> log = new Table<Notice>("notice-log", tr("Mail and SMS"), Notice::id)
                .text(tr("Time"), 190, notice -> Formats.timestamp(notice.happenedAt()))
                .twoLines(
                        tr("Notice"),
                        270,
                        NoticesPanel::title,
                        notice -> requireNonNullElse(
                                notice.orderId(), requireNonNullElse(notice.shopperId(), tr("To staff"))))
                .badge(tr("State"), 110, notice -> Messages.label(notice.state()), NoticesPanel::tone)
                .number(tr("Attempts"), 90, notice -> Formats.count(notice.attempts()))
                .text(tr("Last answer"), Table.FLEXIBLE, notice -> Formats.orNone(notice.lastError()));
        boolean mayRun = model.workspace().mayRun();
        return log.card(
                model.log(),
                Ui.note(tr("Nothing has been sent.")),
                Ui.label(tr("Mail and SMS"), "panel-title"),
                Layouts.spacer(),
                Pickers.filter("notice-state", tr("Any status"), NoticeState.class, model.state()),
                Ui.shownIf(mayRun, log.action("resend", tr("Resend"), Feather.SEND, _ -> true, model::resend)),
                Ui.shownIf(
                        mayRun,
                        Ui.button("resend-failed", tr("Resend all failed"), Feather.REPEAT, model::resendFailed)),
                Ui.shownIf(
                        model.workspace().isOwner(),
                        Ui.button("discard-failed", tr("Discard all failed"), Feather.TRASH_2, model::discardFailed)));
    }
}
