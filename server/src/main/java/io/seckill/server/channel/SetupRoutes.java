package io.seckill.server.channel;

import io.seckill.model.ErrorCode;
import io.seckill.model.Role;
import io.seckill.model.account.EmailAddress;
import io.seckill.model.account.Language;
import io.seckill.model.notice.Channel;
import io.seckill.model.notice.MailServer;
import io.seckill.model.notice.NoticeRules;
import io.seckill.model.notice.NoticeSettings;
import io.seckill.model.notice.SmsGateway;
import io.seckill.model.notice.TestMessage;
import io.seckill.model.notice.TestResult;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Refusal;
import io.seckill.server.token.Vault;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.net.URI;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The settings of mail and SMS. */
public record SetupRoutes(
        Setup setup, Vault vault, Targets targets, Post post, Stationery stationery, DemoInbox demoInbox) {
    private static final String ALL = "/api/admin/notice-settings";

    public void addTo(Routes routes) {
        routes.add(Route.get(ALL, "How mail and SMS are set up")
                .answers(200, NoticeSettings.class)
                .blocking(this::show));
        routes.add(edit(
                Route.put(ALL + "/mail", "Set the mail server")
                        .body(MailServer.class)
                        .refuses(ErrorCode.WRONG_STATE),
                call -> setMail(call.body(MailServer.class))));
        routes.add(edit(
                Route.delete(ALL + "/mail", "Remove the mail server").refuses(ErrorCode.WRONG_STATE),
                _ -> setMail(null)));
        routes.add(edit(
                Route.put(ALL + "/sms", "Set the SMS gateway")
                        .body(SmsGateway.class)
                        .refuses(ErrorCode.WRONG_STATE),
                call -> setSms(call.body(SmsGateway.class))));
        routes.add(edit(
                Route.delete(ALL + "/sms", "Remove the SMS gateway").refuses(ErrorCode.WRONG_STATE),
                _ -> setSms(null)));
        routes.add(edit(
                Route.patch(ALL + "/rules", "Choose who is told what").body(NoticeRules.class),
                call -> setup.change(now -> new Setup.Stored(
                        now.mail(), now.sms(), checked(call.bodyOver(now.rules(), NoticeRules.class))))));
        routes.add(Route.post(ALL + "/test", "Send a test message")
                .body(TestMessage.class)
                .resumable()
                .answers(200, TestResult.class)
                .async(call -> Futures.onCaller(post.sendFirst(test(call.body(TestMessage.class))))
                        .map(attempt -> new TestResult(attempt.succeeded(), attempt.error()))));
        if (setup.demoInbox()) {
            demoInbox.addTo(routes);
        }
    }

    /** Whoever can redirect the shop's mail can read its sign-in codes. */
    private Route edit(Route route, Consumer<Call> change) {
        return route.access(Access.OWNER).answers(200, NoticeSettings.class).blocking(call -> {
            change.accept(call);
            return show(call);
        });
    }

    private NoticeSettings show(Call call) {
        MailServer mail = setup.mail();
        SmsGateway sms = setup.sms();
        boolean owner = call.staff().role().includes(Role.OWNER);
        return new NoticeSettings(
                mail == null ? null : mail.withPassword(null),
                setup.fixed(Channel.MAIL),
                mail == null && setup.demoInbox() ? stationery.publicUrl().base() + DemoInbox.PATH : null,
                sms == null ? null : new SmsGateway(owner ? sms.url() : Targets.origin(URI.create(sms.url())), null),
                setup.fixed(Channel.SMS),
                setup.rules());
    }

    private void setMail(@Nullable MailServer typed) {
        requireEditable(Channel.MAIL, Setup.SMTP_URL);
        setup.change(now -> new Setup.Stored(typed == null ? null : sealed(typed, now.mail()), now.sms(), now.rules()));
    }

    private MailServer sealed(MailServer typed, @Nullable MailServer old) {
        String host = typed.host().strip();
        if (!host.matches("[\\w.-]+|[\\p{XDigit}:]*:[\\p{XDigit}:]*:[\\p{XDigit}.]*")) {
            throw Refusal.badField("host", "must be a name such as smtp.example.com, or an IP address, with no port");
        }
        String password = typed.password() == null ? null : vault.seal(typed.password());
        if (typed.username() == null && password != null) {
            throw Refusal.badField("username", "is needed with a password");
        }
        if (typed.username() != null && password == null) {
            // Otherwise the stored password could be had by naming another server.
            if (old == null
                    || !old.host().equals(host)
                    || old.port() != typed.port()
                    || old.security() != typed.security()
                    || !typed.username().equals(old.username())) {
                throw Refusal.badField("password", "is needed for a new server or user");
            }
            password = old.password();
        }
        return new MailServer(
                host,
                typed.port(),
                typed.security(),
                typed.username(),
                password,
                address("from", typed.from()),
                typed.perSecond(),
                typed.connections());
    }

    private void setSms(@Nullable SmsGateway typed) {
        requireEditable(Channel.SMS, Setup.SMS_URL);
        if (typed == null) {
            setup.change(now -> new Setup.Stored(now.mail(), null, now.rules()));
            return;
        }
        String url = Futures.aside(() -> targets.checkedField(typed.url()));
        setup.change(now ->
                new Setup.Stored(now.mail(), new SmsGateway(url, sealed(typed.secret(), now.sms())), now.rules()));
    }

    private @Nullable String sealed(@Nullable String secret, @Nullable SmsGateway old) {
        if (secret == null && old != null) {
            return old.secret();
        }
        if (secret == null || !Setup.SECRET.matcher(secret.strip()).matches()) {
            throw Refusal.badField("secret", "must be " + Setup.SECRET_FORM);
        }
        return vault.seal(secret.strip());
    }

    private void requireEditable(Channel channel, String variable) {
        if (setup.fixed(channel)) {
            throw new Refusal(ErrorCode.WRONG_STATE, variable + " sets this, and wins over the console");
        }
    }

    private static NoticeRules checked(NoticeRules typed) {
        return new NoticeRules(
                typed.language(),
                typed.smsNotices(),
                IntStream.range(0, typed.staffEmails().size())
                        .mapToObj(i -> address(
                                "staffEmails[" + i + "]", typed.staffEmails().get(i)))
                        .distinct()
                        .toList());
    }

    private static String address(String field, String typed) {
        return EmailAddress.read(typed).orElseThrow(() -> Refusal.badField(field, "must be an email address"));
    }

    private Message test(TestMessage test) {
        Language language = setup.rules().language();
        Letter letter = language == Language.ZH
                ? Letter.of(language, "测试消息", List.of("这是一条测试消息，说明商店可以发送通知。"), null)
                : Letter.of(
                        language,
                        "A test message",
                        List.of("This test shows that the shop can send its notices."),
                        null);
        if (test.channel() == Channel.MAIL) {
            return stationery.mail(CodeSender.newId(), address("to", test.to()), "test", letter);
        }
        String phone = test.to().replaceAll("[ ()-]", "");
        if (!phone.matches("\\+[1-9]\\d{6,14}")) {
            throw Refusal.badField("to", "must be a number with + and its country's code");
        }
        return stationery.sms(CodeSender.newId(), phone, "test", letter);
    }
}
