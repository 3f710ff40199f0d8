package io.seckill.server.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.notice.MailSecurity;
import io.seckill.model.notice.MailServer;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.net.TrustOptions;
import io.vertx.ext.mail.LoginOption;
import io.vertx.ext.mail.MailClient;
import io.vertx.ext.mail.MailConfig;
import io.vertx.ext.mail.MailMessage;
import io.vertx.ext.mail.SMTPException;
import io.vertx.ext.mail.StartTLSOptions;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The connections to one mail server. It stays on one event loop. */
final class Smtp {
    private static final int DEADLINE_SECONDS = 25;
    private static final int KEEP_ALIVE_SECONDS = 10;
    private static final Attempt TAKEN = new Attempt(250, null, false);
    private static final Pattern PLAIN = Pattern.compile("(?!.*=\\?)[ -~]*");
    /** Nine characters of four bytes fill an encoded word. */
    private static final Pattern WORD = Pattern.compile("(?s).{1,9}");

    private final MailServer server;
    private final MailClient client;

    Smtp(Vertx vertx, MailServer server, Optional<TrustOptions> trust) {
        this.server = server;
        MailConfig config = new MailConfig(server.host(), server.port())
                .setSsl(server.security() == MailSecurity.TLS)
                .setStarttls(
                        server.security() == MailSecurity.STARTTLS
                                ? StartTLSOptions.REQUIRED
                                : StartTLSOptions.DISABLED)
                .setLogin(server.username() == null ? LoginOption.DISABLED : LoginOption.REQUIRED)
                .setUsername(server.username())
                .setPassword(server.password())
                .setOwnHostname(domain())
                .setUserAgent("Seckill")
                .setMaxPoolSize(server.connections())
                .setKeepAliveTimeout(KEEP_ALIVE_SECONDS)
                .setConnectTimeout(KEEP_ALIVE_SECONDS * 1000)
                .setIdleTimeout(DEADLINE_SECONDS);
        trust.ifPresent(config::setTrustOptions);
        client = MailClient.create(WholeMessages.on(vertx), config);
    }

    Future<Attempt> send(Message.Mail mail) {
        MailMessage message = new MailMessage()
                .setFrom(server.from())
                .setTo(mail.to())
                .setText(mail.text())
                .setHtml(mail.html())
                .addHeader("From", phrase(mail.sender()) + " <" + server.from() + ">")
                .addHeader(
                        "Subject", PLAIN.matcher(mail.subject()).matches() ? mail.subject() : encoded(mail.subject()))
                .addHeader("Message-ID", "<" + mail.id() + "@" + domain() + ">")
                .addHeader("X-Seckill-Notice", mail.kind())
                .addHeader("Auto-Submitted", "auto-generated");
        if (mail.undoUrl() != null) {
            message.addHeader("List-Unsubscribe", "<" + mail.undoUrl() + ">")
                    .addHeader("List-Unsubscribe-Post", "List-Unsubscribe=One-Click");
        }
        return client.sendMail(message)
                .timeout(DEADLINE_SECONDS, TimeUnit.SECONDS)
                .map(TAKEN)
                .otherwise(Smtp::failed);
    }

    /** When a connection is lost after a message's last line, the client fails the send and then throws as well. */
    static boolean isEchoOfALoss(Throwable thrown) {
        return thrown instanceof NullPointerException
                && Stream.of(thrown.getStackTrace())
                        .limit(1)
                        .allMatch(frame -> frame.getClassName().endsWith("SMTPSendMail"));
    }

    void close() {
        client.close();
    }

    private String domain() {
        return server.from().substring(server.from().indexOf('@') + 1);
    }

    /** The client would pass on a name's commas and brackets, and text that only looks encoded. */
    private static String phrase(String name) {
        return name.matches("[\\w -]+") ? name : encoded(name);
    }

    private static String encoded(String text) {
        return WORD.matcher(text)
                .results()
                .map(part -> "=?UTF-8?B?"
                        + Base64.getEncoder().encodeToString(part.group().getBytes(UTF_8)) + "?=")
                .collect(Collectors.joining(" "));
    }

    /** A refused sender or password is mended in the settings, so only a refused recipient or text is final. */
    private static Attempt failed(Throwable failure) {
        String why = requireNonNullElse(failure.getMessage(), failure.toString());
        return switch (failure) {
            case SMTPException refusal ->
                Attempt.refused(
                        refusal.getReplyCode(),
                        why,
                        refusal.isPermanent() && (why.startsWith("recipient") || why.startsWith("sending data")));
            case TimeoutException _ -> Attempt.failed("No answer within " + DEADLINE_SECONDS + " s");
            default -> Attempt.failed(why);
        };
    }
}
