package io.seckill.server.channel;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.account.EmailAddress;
import io.seckill.model.account.Language;
import io.seckill.model.notice.Channel;
import io.seckill.model.notice.MailSecurity;
import io.seckill.model.notice.MailServer;
import io.seckill.model.notice.NoticeRules;
import io.seckill.model.notice.SmsGateway;
import io.seckill.model.notice.SmsNotices;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.ServiceUrl;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.SettingsException;
import io.seckill.server.platform.StoredSetting;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How mail and SMS are set up. The environment wins over what staff have stored. */
public final class Setup {
    public static final String SMS_URL = "SECKILL_SMS_WEBHOOK_URL";
    public static final String DEMO_INBOX = "SECKILL_DEMO_INBOX";

    static final String SMTP_URL = "SECKILL_SMTP_URL";
    static final Pattern SECRET =
            Pattern.compile("whsec_([A-Za-z0-9+/]{4}){8,21}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?");
    static final String SECRET_FORM = "whsec_ followed by 24 to 64 random bytes in base64";

    private static final String MAIL_FROM = "SECKILL_MAIL_FROM";
    private static final String SMS_SECRET = "SECKILL_SMS_WEBHOOK_SECRET";
    private static final Pattern NAMED_ADDRESS = Pattern.compile(".*<(.*)>");

    /** The password and the secret are sealed. */
    record Stored(@Nullable MailServer mail, @Nullable SmsGateway sms, NoticeRules rules) {}

    private final StoredSetting<Stored> stored;
    private final @Nullable MailServer fixedMail;
    private final @Nullable SmsGateway fixedSms;
    private final boolean demoInbox;

    /** Awaits. */
    public Setup(Settings settings, Revisions revisions) {
        fixedMail = settings.optional(SMTP_URL).map(_ -> mailOf(settings)).orElse(null);
        fixedSms = settings.optional(SMS_URL).map(_ -> smsOf(settings)).orElse(null);
        demoInbox = settings.flag(DEMO_INBOX);
        stored = new StoredSetting<>(
                revisions,
                "notices",
                Stored.class,
                new Stored(null, null, new NoticeRules(Language.EN, SmsNotices.NONE, List.of())));
    }

    private static MailServer mailOf(Settings settings) {
        String from = EmailAddress.read(
                        NAMED_ADDRESS.matcher(settings.required(MAIL_FROM)).replaceFirst("$1"))
                .orElseThrow(() -> new SettingsException(MAIL_FROM, "expected an address such as shop@example.com"));
        return settings.url(
                SMTP_URL,
                "smtp://user:password@host:port or smtps://, with no options but tls=off (smtp only), rate=1..100000 and connections=2..200",
                text -> mailOf(ServiceUrl.parse(text, "smtps?"), from));
    }

    private static MailServer mailOf(ServiceUrl url, String from) {
        Map<String, String> options = new HashMap<>(url.query());
        options.remove("");
        MailSecurity security = url.scheme().equals("smtps")
                ? MailSecurity.TLS
                : options.remove("tls", "off") ? MailSecurity.NONE : MailSecurity.STARTTLS;
        Integer perSecond = takeNumber(options, "rate", 1, 100_000);
        Integer connections = takeNumber(options, "connections", 2, 200);
        if (!options.isEmpty() || (url.user() == null) != (url.password() == null)) {
            throw new IllegalArgumentException("Not a mail server's URL");
        }
        return new MailServer(
                url.onlyHost().bareName(),
                url.onlyHost().portOr(security == MailSecurity.TLS ? 465 : 587),
                security,
                url.user(),
                url.password(),
                from,
                perSecond,
                requireNonNullElse(connections, 10));
    }

    private static @Nullable Integer takeNumber(Map<String, String> options, String name, int min, int max) {
        Integer number =
                Optional.ofNullable(options.remove(name)).map(Integer::valueOf).orElse(null);
        if (number != null && (number < min || number > max)) {
            throw new IllegalArgumentException(name + " is out of range");
        }
        return number;
    }

    private static SmsGateway smsOf(Settings settings) {
        URI url = settings.url(
                SMS_URL,
                "an http or https URL",
                text -> HttpRequest.newBuilder(URI.create(text)).build().uri());
        String secret = settings.required(SMS_SECRET);
        if (!SECRET.matcher(secret).matches()) {
            throw new SettingsException(SMS_SECRET, "expected " + SECRET_FORM);
        }
        return new SmsGateway(url.toString(), secret);
    }

    /** Whether the channel is set up. */
    public boolean has(Channel channel) {
        return channel == Channel.MAIL ? mail() != null || demoInbox : sms() != null;
    }

    /** Whether notices, and not only codes, have a way to shoppers. */
    public boolean tellsShoppers() {
        return has(Channel.MAIL) || (has(Channel.SMS) && rules().smsNotices() != SmsNotices.NONE);
    }

    /** The channel's stated limit. */
    public @Nullable Integer perSecond(Channel channel) {
        MailServer mail = mail();
        return channel == Channel.MAIL && mail != null ? mail.perSecond() : null;
    }

    public NoticeRules rules() {
        return stored.get().rules;
    }

    /** It is another object after each change. */
    public Object version() {
        return stored.get();
    }

    @Nullable
    MailServer mail() {
        return fixedMail != null ? fixedMail : stored.get().mail;
    }

    @Nullable
    SmsGateway sms() {
        return fixedSms != null ? fixedSms : stored.get().sms;
    }

    boolean fixed(Channel channel) {
        return (channel == Channel.MAIL ? fixedMail : fixedSms) != null;
    }

    boolean demoInbox() {
        return demoInbox;
    }

    /** Awaits. */
    void change(UnaryOperator<Stored> edit) {
        stored.change(edit);
    }
}
