package io.seckill.server.auth;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.account.CodePurpose;
import io.seckill.model.account.CodeSent;
import io.seckill.model.account.Language;
import io.seckill.server.channel.CodeSender;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Script;
import io.seckill.server.token.Secrets;
import io.seckill.server.web.Call;
import io.vertx.core.Future;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Six-digit codes that prove who holds an email address or a mobile number. Each has an id that only its requester knows,
 * so nobody else can guess at it or use up its tries.
 */
final class Codes {
    static final Refusal WRONG = new Refusal(ErrorCode.VERIFICATION_FAILED);

    private static final Script CODES = Script.load(Codes.class, "codes.lua");
    private static final int LIFETIME_SECONDS = 600;
    private static final int TRIES = 5;
    private static final int MAX_BATCH = 500;
    private static final int MAX_WAITING = 10_000;
    private static final String ASK_FIRST = ": ask " + CodeRoutes.PATH + " for a code first";

    /** Someone's wish for a code, with the proof of work that they may have sent. */
    record Wanted(
            Contact to,
            CodePurpose purpose,
            Language language,
            @Nullable String work) {}

    private record Step(String codeId, String operation, String value) {}

    private final Redis redis;
    private final CodePolicy policy;
    private final CodeLimits limits;
    private final CodeSender sender;
    private final Batcher<Step, String> steps;

    Codes(Redis redis, CodePolicy policy, CodeLimits limits, CodeSender sender, Executor owner) {
        steps = new Batcher<>(owner, MAX_BATCH, MAX_WAITING, this::run);
        this.redis = redis;
        this.policy = policy;
        this.limits = limits;
        this.sender = sender;
    }

    boolean mails() {
        return sender.mails();
    }

    /** Empty while no SMS can be sent. */
    List<String> smsCountries() {
        return sender.texts() ? policy.smsCountries() : List.of();
    }

    void requireWayTo(Contact to) {
        boolean byMail = to.kind() == Contact.Kind.EMAIL;
        if (!(byMail ? sender.mails() : sender.texts())) {
            throw new Refusal(ErrorCode.WRONG_STATE, "This shop sends no codes by " + (byMail ? "mail" : "SMS"));
        } else if (!byMail && !policy.reaches(to.address())) {
            throw Refusal.badField("phone", "is in a country to which this shop sends no SMS");
        }
    }

    /** Answers once the message is handed over. One that could not be counts against no limit. */
    Future<CodeSent> send(Call call, Wanted wanted) {
        return limits.take(call, wanted.to, wanted.work)
                .compose(taken -> issue(wanted, code -> deliver(wanted, code))
                        .recover(failure -> limits.giveBack(taken).transform(_ -> Future.failedFuture(failure))));
    }

    /** The answer waits for no message, so neither it nor its timing tells whether there is an account. */
    Future<CodeSent> sendIf(boolean hasAccount, Call call, Wanted wanted) {
        return limits.take(call, wanted.to, wanted.work)
                .compose(_ -> issue(wanted, code -> {
                    if (hasAccount) {
                        deliver(wanted, code);
                    }
                    return Future.succeededFuture();
                }));
    }

    /** Fails unless the code was sent there for this purpose, and is not yet used. Gives the language that it was asked in. */
    Future<Language> spend(
            Call call, CodePurpose purpose, Contact to, @Nullable String codeId, @Nullable String typed) {
        String id = Contact.required("codeId", codeId, ASK_FIRST);
        // Digits may be full-width, or in groups.
        String code = Normalizer.normalize(Contact.required("code", typed, ASK_FIRST), Normalizer.Form.NFKC)
                .replace(" ", "")
                .strip();
        return steps.ask(new Step(id, "try", hash(purpose, to, id, code))).map(language -> {
            if (language.isEmpty()) {
                throw WRONG;
            }
            limits.trustBrowser(call, to);
            return Json.constant(Language.class, language);
        });
    }

    private Future<CodeSent> issue(Wanted wanted, Function<String, Future<Void>> deliver) {
        String codeId = Secrets.next();
        String code =
                Integer.toString(Secrets.RANDOM.nextInt(1_000_000, 2_000_000)).substring(1);
        String stored = TRIES + ":" + hash(wanted.purpose, wanted.to, codeId, code) + ":" + wanted.language;
        return steps.ask(new Step(codeId, "put", stored))
                .compose(_ -> deliver.apply(code))
                .map(new CodeSent(codeId, LIFETIME_SECONDS));
    }

    private Future<Void> deliver(Wanted wanted, String code) {
        String address = wanted.to.address();
        return switch (wanted.to.kind()) {
            case EMAIL -> sender.mail(address, code, wanted.purpose, wanted.language, LIFETIME_SECONDS);
            case PHONE -> sender.text(address, code, wanted.purpose, wanted.language, LIFETIME_SECONDS);
        };
    }

    private Future<List<String>> run(List<Step> batch) {
        List<String> keys = new ArrayList<>();
        List<String> arguments = new ArrayList<>(List.of(Integer.toString(LIFETIME_SECONDS)));
        for (Step step : batch) {
            keys.add(redis.key("{codes}:" + Secrets.sha256(step.codeId).substring(0, 32)));
            Collections.addAll(arguments, step.operation, step.value);
        }
        return redis.run(CODES, keys, arguments)
                .map(reply -> reply.stream().map(Object::toString).toList());
    }

    private static String hash(CodePurpose purpose, Contact to, String codeId, String code) {
        return Secrets.sha256(String.join(" ", purpose.name(), to.address(), codeId, code));
    }
}
