package io.seckill.server.captcha;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.captcha.Captcha;
import io.seckill.model.captcha.CaptchaAnswer;
import io.seckill.model.captcha.ProofOfWork;
import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.signing.Signer;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.RedisServer;
import io.seckill.server.platform.Replies;
import io.seckill.server.platform.Script;
import io.seckill.server.platform.Settings;
import io.seckill.server.sale.Listing;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Issues captchas, and judges the one answer that each may have. It owns the painters, and the record of tries in Redis. */
public final class CaptchaVerticle extends VerticleBase {
    private static final int LIFETIME_SECONDS = 300;
    private static final Script SPEND = Script.load(CaptchaVerticle.class, "spend.lua");
    private static final Captcha NONE = new Captcha(null, CaptchaKind.NONE, 0, null, null, null);
    private static final int MAX_WAITING = 10_000;

    private record Wanted(Ticket.Owner owner, boolean scripted) {}

    /** An answer to a captcha that is its sender's own and has not expired. */
    public static final class Try {
        private final Ticket.Genuine captcha;
        private final int answer;

        private Try(Ticket.Genuine captcha, int answer) {
            this.captcha = captcha;
            this.answer = answer;
        }
    }

    private final Clock clock;
    private final RandomGenerator random;
    private final Redis redis;
    private final Signer signer;
    private final Altcha altcha;
    private final Difficulty realDifficulty = new Difficulty();

    /** Kept apart, so that a rehearsal makes no real shopper work harder. */
    private final Difficulty rehearsalDifficulty = new Difficulty();

    /** One for each core: a single painter would get less and less of the machine as the event loops got busier. */
    private final List<Batcher<Wanted, Captcha>> painters = new ArrayList<>();

    /** The random source must be a secure one. */
    public CaptchaVerticle(Settings settings, RedisServer server, Clock clock, RandomGenerator random) {
        this.clock = clock;
        this.random = random;
        redis = new Redis(server);
        signer = new Signer(settings.secrets(), "captcha");
        altcha = new Altcha(new Signer(settings.secrets(), "altcha"));
    }

    @Override
    public Future<?> start() {
        int cores = Runtime.getRuntime().availableProcessors();
        Executor pool = Futures.executor(vertx.createSharedWorkerExecutor("captcha", cores));
        for (int i = 0; i < cores; i++) {
            painters.add(new Batcher<>(
                    pool,
                    32,
                    MAX_WAITING / cores,
                    batch -> Future.succeededFuture(
                            batch.stream().map(this::picture).toList())));
        }
        return redis.open(vertx);
    }

    public Future<Captcha> issue(Listing sale, long shopperId) {
        Wanted wanted = new Wanted(
                new Ticket.Owner(sale.scope(), shopperId), sale.row().policy().scripted());
        return switch (sale.row().captcha()) {
            case NONE -> Future.succeededFuture(NONE);
            case POW -> Future.succeededFuture(proofOfWork(wanted));
            case IMAGE ->
                painters.get(ThreadLocalRandom.current().nextInt(painters.size()))
                        .ask(wanted);
        };
    }

    /** A plain function. Null for a captcha that is forged, another's or too old, which is not worth a try. */
    public @Nullable Try read(Listing sale, long shopperId, CaptchaAnswer given) {
        Ticket.Genuine captcha = Ticket.read(
                signer, new Ticket.Owner(sale.scope(), shopperId), requireNonNullElse(given.captchaId(), ""));
        return captcha == null || captcha.ticket().expiresAtSeconds() <= clock.millis() / 1000
                ? null
                : new Try(
                        captcha,
                        number(
                                captcha.ticket(),
                                given.answer() == null ? "" : given.answer().asText()));
    }

    /** Whether each is right, and the first at its captcha. Right or wrong, the captchas are used up. */
    public Future<List<Boolean>> judge(List<Try> tries) {
        List<String> keys = new ArrayList<>(tries.size());
        List<String> arguments = new ArrayList<>(List.of(Integer.toString(LIFETIME_SECONDS + 120)));
        for (Try each : tries) {
            keys.add(redis.key("{captchas}:" + each.captcha.ticket().expiresAtSeconds() / 60));
            arguments.add(Long.toHexString(each.captcha.ticket().nonce()));
        }
        return redis.run(SPEND, keys, arguments)
                .map(firsts -> IntStream.range(0, tries.size())
                        .mapToObj(i -> Replies.intAt(firsts, i) == 1
                                && tries.get(i).captcha.answeredBy(signer, tries.get(i).answer))
                        .toList());
    }

    /** Negative, which is never right, for what is not an answer. Digits may be of any script or width. */
    private int number(Ticket ticket, String answer) {
        String text = answer.strip();
        return !text.isEmpty() && text.length() < 10 && text.chars().allMatch(Character::isDigit)
                ? Integer.parseInt(text)
                : altcha.read(text)
                        .filter(solution -> solution.nonce() == ticket.nonce())
                        .map(Altcha.Solution::number)
                        .orElse(-1);
    }

    private Captcha picture(Wanted wanted) {
        // One seed for the sum and another for the hand, so that the strokes tell nothing of the answer.
        Sum sum = Sum.random(new SplittableRandom(random.nextLong()));
        byte[] png = SumPicture.draw(sum.text(), new SplittableRandom(random.nextLong()));
        return captcha(
                wanted,
                newTicket(),
                sum.answer(),
                "data:image/png;base64," + Base64.getEncoder().encodeToString(png),
                null);
    }

    private Captcha proofOfWork(Wanted wanted) {
        Ticket ticket = newTicket();
        int maxNumber = (wanted.scripted ? rehearsalDifficulty : realDifficulty).next(clock.millis());
        int number = random.nextInt(maxNumber + 1);
        Altcha.Solution solution = new Altcha.Solution(ticket.nonce(), ticket.expiresAtSeconds(), number);
        return captcha(wanted, ticket, number, null, altcha.challenge(solution, maxNumber));
    }

    private Captcha captcha(
            Wanted wanted, Ticket ticket, int answer, @Nullable String image, @Nullable ProofOfWork pow) {
        return new Captcha(
                ticket.id(signer, wanted.owner, answer),
                pow == null ? CaptchaKind.IMAGE : CaptchaKind.POW,
                LIFETIME_SECONDS,
                image,
                pow,
                wanted.scripted ? Integer.toString(answer) : null);
    }

    private Ticket newTicket() {
        return new Ticket(random.nextLong(), clock.millis() / 1000 + LIFETIME_SECONDS);
    }
}
