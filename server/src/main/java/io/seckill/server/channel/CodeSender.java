package io.seckill.server.channel;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.account.CodePurpose;
import io.seckill.model.account.Language;
import io.seckill.model.notice.Channel;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Refusal;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends one-time codes, ahead of all notices. A code is a secret that is soon worthless, so it is stored nowhere: each call
 * succeeds once the server has taken the message, or fails with a 503 within 8 s. It completes on the calling event loop.
 */
public record CodeSender(Setup setup, Post post, Stationery stationery) {
    private static final Logger LOG = LoggerFactory.getLogger(CodeSender.class);
    private static final Duration DEADLINE = Duration.ofSeconds(8);
    private static final int TRIES_WHEN_DEFERRED = 3;
    private static final Refusal NOT_SENT = new Refusal(ErrorCode.UNAVAILABLE, "The code could not be sent; try again");

    private record SmsCode(String phone, String code, CodePurpose purpose, int expiresIn, Language language) {}

    public boolean mails() {
        return setup.has(Channel.MAIL);
    }

    public boolean texts() {
        return setup.has(Channel.SMS);
    }

    public Future<Void> mail(String email, String code, CodePurpose purpose, Language language, int expiresInSeconds) {
        Letter letter = letter(stationery.shopName(), code, purpose, language, expiresInSeconds);
        return send(stationery.mail(newId(), email, "code", letter), TRIES_WHEN_DEFERRED);
    }

    public Future<Void> text(String phone, String code, CodePurpose purpose, Language language, int expiresInSeconds) {
        return send(
                new Message.Sms(
                        newId(), "verification_code", new SmsCode(phone, code, purpose, expiresInSeconds, language)),
                1);
    }

    static String newId() {
        return "msg_" + Long.toHexString(Ids.next());
    }

    private static Letter letter(
            String shop, String code, CodePurpose purpose, Language language, int expiresInSeconds) {
        int minutes = Math.max(1, expiresInSeconds / 60);
        boolean reset = purpose == CodePurpose.PASSWORD_RESET;
        return language == Language.ZH
                ? new Letter(
                        language,
                        shop + " 验证码：" + code,
                        List.of(
                                (reset ? "请输入下面的验证码来重设密码。" : "请输入下面的验证码来登录。") + minutes + " 分钟内有效，只能使用一次。",
                                "请勿告诉任何人。如果不是你本人的操作，请忽略本邮件。"),
                        code,
                        null,
                        null)
                : new Letter(
                        language,
                        code + " is your code for " + shop,
                        List.of(
                                "Enter this code to " + (reset ? "reset your password" : "sign in")
                                        + ". It works once, within " + minutes
                                        + (minutes == 1 ? " minute." : " minutes."),
                                "Give it to nobody. If you did not ask for it, ignore this mail."),
                        code,
                        null,
                        null);
    }

    private Future<Void> send(Message message, int tries) {
        return Futures.within(DEADLINE, Futures.onCaller(attempt(message, tries)))
                .transform(ended -> {
                    if (ended.succeeded() && ended.result().succeeded()) {
                        return Future.succeededFuture();
                    }
                    // The server's words may name the recipient.
                    LOG.debug(
                            "A code was not sent; status {}",
                            ended.succeeded() ? ended.result().status() : null);
                    return Future.failedFuture(NOT_SENT);
                });
    }

    private Future<Attempt> attempt(Message message, int tries) {
        return post.sendFirst(message)
                .compose(attempt -> attempt.deferred() && tries > 1
                        ? attempt(message, tries - 1)
                        : Future.succeededFuture(attempt));
    }
}
