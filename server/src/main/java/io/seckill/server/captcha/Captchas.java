package io.seckill.server.captcha;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.captcha.Captcha;
import io.seckill.model.captcha.CaptchaAnswer;
import io.seckill.model.captcha.ProofOfWork;
import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.signing.Signer;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.Script;
import io.seckill.server.platform.Workers;
import io.seckill.server.sale.Listing;
import io.seckill.server.token.Secrets;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Issues captchas, and judges the one answer that each may have. */
public final class Captchas {
    private static final int LIFETIME_SECONDS = 300;
    private static final Script SPEND = Script.load(Captchas.class, "spend.lua");
    private static final Captcha NONE = new Captcha(null, CaptchaKind.NONE, 0, null, null, null);
    private static final int MAX_WAITING = 10_000;

    private record Wanted(Ticket.Owner owner, boolean rehearsal) {}

    private final Clock clock;
    private final Redis redis;
    private final Signer signer;
    private final Altcha altcha;
    private final Difficulty realDifficulty = new Difficulty();

    /** Kept apart, so that a rehearsal makes no real shopper work harder. */
    private final Difficulty rehearsalDifficulty = new Difficulty();

    /** One for each core: a single painter would get less and less of the machine as the event loops got busier. */
    private final List<Batcher<Wanted, Captcha>> painters = new ArrayList<>();

    private final Batcher<Ticket, Boolean> tries = new Batcher<>(1000, MAX_WAITING, this::spend);

    public Captchas(Platform platform) {
        clock = platform.clock();
        redis = platform.redis();
        signer = new Signer(platform.settings().secrets(), "captcha");
        altcha = new Altcha(new Signer(platform.settings().secrets(), "altcha"));
        int cores = Runtime.getRuntime().availableProcessors();
        for (int i = 0; i < cores; i++) {
            Workers painter = platform.own(new Workers("captcha-" + i, 1, 1));
            painters.add(new Batcher<>(
                    32,
                    MAX_WAITING / cores,
                    batch -> painter.supply(
                            () -> batch.stream().map(this::picture).toList())));
        }
    }

    public Future<Captcha> issue(Listing sale, long shopperId) {
        Wanted wanted =
                new Wanted(new Ticket.Owner(sale.scope(), shopperId), sale.row().rehearsal());
        return switch (sale.row().captcha()) {
            case NONE -> Future.succeededFuture(NONE);
            case POW -> Future.succeededFuture(proofOfWork(wanted));
            case IMAGE ->
                painters.get(ThreadLocalRandom.current().nextInt(painters.size()))
                        .ask(wanted);
        };
    }

    /** Whether the shopper may have a path. Right or wrong, the captcha is used up. */
    public Future<Boolean> passes(Listing sale, long shopperId, CaptchaAnswer given) {
        if (sale.row().captcha() == CaptchaKind.NONE) {
            return Future.succeededFuture(true);
        }
        Ticket.Genuine captcha = Ticket.read(
                signer, new Ticket.Owner(sale.scope(), shopperId), requireNonNullElse(given.captchaId(), ""));
        if (captcha == null || captcha.ticket().expiresAtSeconds() <= clock.millis() / 1000) {
            return Future.succeededFuture(false);
        }
        int answer = number(
                captcha.ticket(), given.answer() == null ? "" : given.answer().asText());
        return tries.ask(captcha.ticket()).map(first -> first && captcha.answeredBy(signer, answer));
    }

    /** Negative, which is never right, for what is not an answer. Digits may be of any script or width. */
    private int number(Ticket ticket, String answer) {
        String text = answer.strip();
        return !text.isEmpty() && text.length() < 10 && text.chars().allMatch(Character::isDigit)
                ? Integer.parseInt(text)
                : altcha.solution(ticket, text);
    }

    private Captcha picture(Wanted wanted) {
        // One seed for the sum and another for the hand, so that the strokes tell nothing of the answer.
        Sum sum = Sum.random(new SplittableRandom(Secrets.RANDOM.nextLong()));
        byte[] png = SumPicture.draw(sum.text(), new SplittableRandom(Secrets.RANDOM.nextLong()));
        return captcha(
                wanted,
                newTicket(),
                sum.answer(),
                "data:image/png;base64," + Base64.getEncoder().encodeToString(png),
                null);
    }

    private Captcha proofOfWork(Wanted wanted) {
        Ticket ticket = newTicket();
        int maxNumber = (wanted.rehearsal ? rehearsalDifficulty : realDifficulty).next(clock.millis());
        int number = Secrets.RANDOM.nextInt(maxNumber + 1);
        return captcha(wanted, ticket, number, null, altcha.challenge(ticket, number, maxNumber));
    }

    private Captcha captcha(
            Wanted wanted, Ticket ticket, int answer, @Nullable String image, @Nullable ProofOfWork pow) {
        return new Captcha(
                ticket.id(signer, wanted.owner, answer),
                pow == null ? CaptchaKind.IMAGE : CaptchaKind.POW,
                LIFETIME_SECONDS,
                image,
                pow,
                wanted.rehearsal ? Integer.toString(answer) : null);
    }

    private Ticket newTicket() {
        return new Ticket(Secrets.RANDOM.nextLong(), clock.millis() / 1000 + LIFETIME_SECONDS);
    }

    private CompletableFuture<List<Boolean>> spend(List<Ticket> batch) {
        List<String> keys = new ArrayList<>(batch.size());
        List<String> arguments = new ArrayList<>(batch.size() + 1);
        arguments.add(Integer.toString(LIFETIME_SECONDS + 120));
        for (Ticket ticket : batch) {
            keys.add(redis.key("{captchas}:" + ticket.expiresAtSeconds() / 60));
            arguments.add(Long.toHexString(ticket.nonce()));
        }
        return redis.run(SPEND, keys, arguments)
                .thenApply(
                        firsts -> firsts.stream().map(first -> first.equals(1L)).toList());
    }
}
