package io.seckill.console.notices;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.form.Parsers;
import io.seckill.console.session.Workspace;
import io.seckill.console.work.Loadable;
import io.seckill.console.work.Pager;
import io.seckill.console.work.Runner;
import io.seckill.model.account.Language;
import io.seckill.model.client.NoticesApi;
import io.seckill.model.notice.Channel;
import io.seckill.model.notice.MailSecurity;
import io.seckill.model.notice.MailServer;
import io.seckill.model.notice.Notice;
import io.seckill.model.notice.NoticeKind;
import io.seckill.model.notice.NoticePreview;
import io.seckill.model.notice.NoticeRules;
import io.seckill.model.notice.NoticeSettings;
import io.seckill.model.notice.NoticeState;
import io.seckill.model.notice.SmsGateway;
import io.seckill.model.notice.SmsNotices;
import io.seckill.model.notice.TestMessage;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

public final class NoticesViewModel {
    private static final MailServer NEW_SERVER =
            new MailServer("", 587, MailSecurity.STARTTLS, null, null, "", null, 10);

    private final Workspace workspace;
    private final Loadable<NoticeSettings> settings;
    private final Pager<Notice> log;
    private final ObjectProperty<Optional<NoticeState>> state = new SimpleObjectProperty<>(Optional.empty());

    public NoticesViewModel(Workspace workspace) {
        this.workspace = workspace;
        settings = new Loadable<>(workspace.connection());
        log = new Pager<>(workspace.connection(), cursor -> api().list(null, null, null, cursor));
        state.subscribe((_, wanted) -> log.search(cursor -> api().list(wanted.orElse(null), null, null, cursor)));
    }

    void load() {
        settings.load(() -> api().settings());
        log.refresh();
    }

    void editMail(@Nullable MailServer present) {
        MailServer old = requireNonNullElse(present, NEW_SERVER);
        Form form = workspace.form(tr("Mail server"));
        Field<String> host =
                form.text("host", tr("SMTP server"), old.host(), 253).narrow();
        Field<Integer> port =
                form.whole("port", tr("Port"), old.port(), 1, 65_535).narrow();
        Field<MailSecurity> security =
                form.choice("security", tr("Encryption"), old.security()).narrow();
        Field<String> from =
                form.text("from", tr("Sender's address"), old.from(), 254).narrow();
        Field<String> username = form.text("username", tr("User name"), old.username(), 255)
                .optional(tr("None"))
                .narrow();
        Field<String> password = form.password("password", tr("Password"))
                .optional(old.username() == null ? tr("None") : tr("Unchanged"))
                .narrow();
        Field<Integer> perSecond = form.whole("perSecond", tr("Messages a second"), old.perSecond(), 1, 100_000)
                .optional(tr("No limit"))
                .hint(tr("As your mail service allows. Preflight compares it with the crowd."))
                .narrow();
        Field<Integer> connections = form.whole("connections", tr("Connections"), old.connections(), 2, 200)
                .narrow();
        Runner.Job<NoticeSettings> save = () -> api().setMail(new MailServer(
                host.value(),
                port.value(),
                security.value(),
                username.valueOrNull(),
                password.valueOrNull(),
                from.value(),
                perSecond.valueOrNull(),
                connections.value()));
        workspace.show(form.action(tr("Save"), save, settings::set));
    }

    void editSms(@Nullable SmsGateway old) {
        Form form = workspace
                .form(tr("SMS gateway"))
                .describe(tr("Seckill posts each SMS to your own gateway, which sends it."));
        Field<String> url = form.entry(
                "url",
                tr("Address to call"),
                old == null ? "" : old.url(),
                typed -> Parsers.webAddress(typed).toString());
        Entry<String> secret = form.password("secret", tr("Signing secret"));
        secret.hint(tr("whsec_ and 24 to 64 random bytes in base64, as your gateway expects"));
        if (old != null) {
            secret.optional(tr("Unchanged"));
        }
        workspace.show(form.action(
                tr("Save"), () -> api().setSms(new SmsGateway(url.value(), secret.valueOrNull())), settings::set));
    }

    void remove(Channel channel) {
        workspace.confirm(
                channel == Channel.MAIL ? tr("Remove the mail server?") : tr("Remove the SMS gateway?"),
                tr("It will send no more notices and no more sign-in codes."),
                tr("Remove"),
                () -> api().remove(channel),
                this::load);
    }

    void editRules(NoticeRules old) {
        Form form = workspace.form(tr("Who is told"));
        Field<String> staff = form.text(
                        "staffEmails", tr("Staff's addresses"), String.join(", ", old.staffEmails()), 5200)
                .optional(tr("Nobody"))
                .hint(tr("Separated by commas. They hear of each trouble once, and when it is over."));
        Field<Language> language =
                language(form, old.language()).hint(tr("For staff, and for shoppers whose own is not known"));
        Field<SmsNotices> sms = form.choice("smsNotices", tr("Notices by SMS"), old.smsNotices())
                .hint(tr("For shoppers who cannot be mailed. Your gateway must know this kind of message."));
        Runner.Job<NoticeSettings> save = () -> api().setRules(new NoticeRules(
                language.value(),
                sms.value(),
                Pattern.compile("[,;，；\\s]+")
                        .splitAsStream(staff.valueOr(""))
                        .filter(address -> !address.isEmpty())
                        .toList()));
        workspace.show(form.action(tr("Save"), save, settings::set));
    }

    void test(Channel channel) {
        Form form = workspace.form(tr("Send a test"));
        Field<String> to = form.text(
                "to", channel == Channel.MAIL ? tr("Email address") : tr("Number, with + and its country"), "", 254);
        workspace.show(form.action(tr("Send"), () -> api().test(new TestMessage(channel, to.value())), result -> {
            if (result.sent()) {
                workspace.dialogs().inform(tr("The test was taken for delivery."));
            } else {
                workspace
                        .dialogs()
                        .reveal(
                                tr("The test was not sent"),
                                tr("This is the reason."),
                                requireNonNullElse(result.error(), ""));
            }
        }));
    }

    void preview() {
        Form form = workspace.form(tr("Preview"));
        Field<NoticeKind> kind =
                form.choice("kind", tr("Notice"), NoticeKind.WON).narrow();
        Field<Language> language = language(
                        form, settings.get().map(now -> now.rules().language()).orElse(Language.EN))
                .narrow();
        Loadable<NoticePreview> preview = new Loadable<>(workspace.connection());
        Runner.Job<NoticePreview> chosen = () -> api().preview(kind.value(), language.value());
        preview.onValue(shown ->
                form.describe(shown.subject() + "\n\n" + shown.text() + "\n\n" + tr("As an SMS: %s", shown.sms())));
        form.onChange(() -> preview.load(chosen));
        preview.load(chosen);
        workspace.show(
                form.action(tr("Open in the browser"), () -> page(chosen.call().html()), workspace.desktop()::browse));
    }

    /** The mark tells a browser the encoding, which a mail states in its headers. */
    private static URI page(String html) throws IOException {
        Path file = Files.writeString(Files.createTempFile("seckill-notice", ".html"), "\uFEFF" + html);
        file.toFile().deleteOnExit();
        return file.toUri();
    }

    private static Field<Language> language(Form form, Language initial) {
        return form.choice("language", tr("Language"), List.of(Language.values()), initial, NoticesViewModel::name);
    }

    static String name(Language language) {
        return language == Language.ZH ? tr("Chinese") : tr("English");
    }

    void resend(Notice notice) {
        workspace.perform(() -> api().resend(notice.id()), _ -> log.refresh());
    }

    void resendFailed() {
        workspace.perform(Runner.withoutResult(() -> api().resendFailed()), _ -> log.refresh());
    }

    void discardFailed() {
        workspace.confirm(
                tr("Discard the failed messages?"),
                tr("They will never be sent."),
                tr("Discard"),
                () -> api().discardFailed(),
                log::refresh);
    }

    private NoticesApi api() {
        return workspace.client().notices();
    }

    Workspace workspace() {
        return workspace;
    }

    Loadable<NoticeSettings> settings() {
        return settings;
    }

    Pager<Notice> log() {
        return log;
    }

    ObjectProperty<Optional<NoticeState>> state() {
        return state;
    }
}
