package io.seckill.server.auth;

import io.seckill.model.ErrorCode;
import io.seckill.model.account.CodePurpose;
import io.seckill.model.account.CodeSent;
import io.seckill.server.auth.Quotas.Bucket;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Replies;
import io.seckill.server.platform.Script;
import io.seckill.server.token.Secrets;
import io.seckill.server.web.Call;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * Six-digit codes that prove who holds a mobile number. Each has an id that only its requester knows, so nobody else
 * can guess at it or use up its tries.
 */
record Codes(Redis redis, Quotas quotas, SmsWebhook sms) {
    static final Refusal WRONG = new Refusal(ErrorCode.VERIFICATION_FAILED);

    private static final Script CHECK = Script.load(Codes.class, "code-check.lua");
    private static final int LIFETIME_SECONDS = 600;
    private static final int TRIES = 5;

    Future<CodeSent> sendForSignUp(Call call, String phone) {
        Bucket[] buckets = buckets(call, phone);
        return issue(
                CodePurpose.SIGN_UP,
                phone,
                buckets,
                message -> sms.send(message)
                        .recover(failure -> quotas.adjust(-1, buckets).transform(_ -> Future.failedFuture(failure))));
    }

    /** The answer waits for no message, so neither it nor its timing tells whether the number has an account. */
    Future<CodeSent> sendForReset(Call call, String phone, boolean hasAccount) {
        return issue(CodePurpose.PASSWORD_RESET, phone, buckets(call, phone), message -> {
            if (hasAccount) {
                sms.send(message);
            }
            return Future.succeededFuture();
        });
    }

    /** Fails unless the code was sent to this number for this purpose, and is not yet used. */
    Future<Void> spend(CodePurpose purpose, String phone, String codeId, String typed) {
        return redis.run(CHECK, List.of(key(codeId)), List.of(hash(purpose, phone, codeId, typed.strip())))
                .compose(reply -> Replies.intAt(reply, 0) == 1 ? Future.succeededFuture() : Future.failedFuture(WRONG));
    }

    private Future<CodeSent> issue(
            CodePurpose purpose, String phone, Bucket[] buckets, Function<SmsWebhook.Message, Future<Void>> deliver) {
        String codeId = Secrets.next();
        String code = String.format(Locale.ROOT, "%06d", Secrets.RANDOM.nextInt(1_000_000));
        String stored = TRIES + ":" + hash(purpose, phone, codeId, code);
        return quotas.take("codes", buckets)
                .compose(taken -> redis.call(Command.SET, key(codeId), stored, "EX", LIFETIME_SECONDS))
                .compose(kept -> deliver.apply(new SmsWebhook.Message(phone, code, purpose, LIFETIME_SECONDS)))
                .map(new CodeSent(codeId, LIFETIME_SECONDS));
    }

    /** One address gets codes for a number more slowly than the number's own bucket refills, so it cannot empty it. */
    private static Bucket[] buckets(Call call, String phone) {
        String network = Quotas.network(call);
        return new Bucket[] {
            new Bucket("codes " + network + " " + phone, 3, Duration.ofHours(1)),
            new Bucket("codes " + phone, 10, Duration.ofMinutes(20)),
            Quotas.ofAddress(call, "codes", 500, Duration.ofSeconds(30))
        };
    }

    private String key(String codeId) {
        return redis.key("code:" + Secrets.sha256(codeId));
    }

    private static String hash(CodePurpose purpose, String phone, String codeId, String code) {
        return Secrets.sha256(String.join(" ", purpose.name(), phone, codeId, code));
    }
}
