package io.seckill.server.auth;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.captcha.ProofOfWork;
import io.seckill.model.signing.Signer;
import io.seckill.server.auth.Quotas.Bucket;
import io.seckill.server.auth.Quotas.Shortage;
import io.seckill.server.captcha.Altcha;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Settings;
import io.seckill.server.token.Secrets;
import io.seckill.server.web.Call;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who may be sent a code now. Anyone can ask in another's name, so what strangers can use up is kept apart from what a
 * browser needs that has proven the address before, and the last of the shop's own limit is for those browsers alone.
 */
final class CodeLimits {
    /** How much of the shop's limit strangers can use: for nothing, and with a proof of work. */
    private static final int FREE_PERCENT = 70;

    private static final int WORKED_PERCENT = 90;

    private static final Duration WORK_LASTS = Duration.ofMinutes(5);
    private static final int WORK_NUMBERS = 200_000;
    private static final Refusal WORK_REQUIRED = new Refusal(
            ErrorCode.WORK_REQUIRED,
            "Many codes are being sent: solve a new challenge from " + CodeRoutes.WORK_PATH + " and send it as `work`");

    private final Quotas quotas;
    private final CodePolicy policy;
    private final Clock clock;
    private final Altcha altcha;
    private final Map<Contact.Kind, KnownDevices> browsers = new EnumMap<>(Contact.Kind.class);

    CodeLimits(Settings settings, Quotas quotas, CodePolicy policy, Clock clock) {
        this.quotas = quotas;
        this.policy = policy;
        this.clock = clock;
        altcha = new Altcha(new Signer(settings.secrets(), "code-work"));
        for (Contact.Kind kind : Contact.Kind.values()) {
            browsers.put(kind, KnownDevices.byCode(settings, kind));
        }
    }

    ProofOfWork challenge() {
        long expiry = clock.instant().plus(WORK_LASTS).getEpochSecond();
        return altcha.challenge(
                new Altcha.Solution(Secrets.RANDOM.nextLong(), expiry, Secrets.RANDOM.nextInt(WORK_NUMBERS + 1)),
                WORK_NUMBERS);
    }

    /** The caller has just shown that the address is theirs. */
    void trustBrowser(Call call, Contact to) {
        requireNonNull(browsers.get(to.kind())).mark(call, to.address());
    }

    /** Counts one code, or fails with the refusal. Gives what {@link #giveBack} needs if the code cannot be sent. */
    Future<List<Bucket>> take(Call call, Contact to, @Nullable String work) {
        int perHour = policy.codesPerHour(to.kind());
        Bucket shop =
                new Bucket("codes by " + to.kind(), perHour, Duration.ofHours(1).dividedBy(perHour));
        if (requireNonNull(browsers.get(to.kind())).recognise(call, to.address()) == null) {
            return takeAsStranger(call, to, work, shop);
        }
        // One for all of the address's known browsers, or each sign-in could earn a new allowance.
        List<Bucket> own = List.of(
                new Bucket("known codes " + to.address(), 5, Duration.ofMinutes(10)),
                Quotas.ofAddress(call, "known codes", 500, Duration.ofSeconds(30)),
                shop);
        return quotas.tryTake(own)
                .compose(shortage ->
                        shortage.isEmpty() ? Future.succeededFuture(own) : takeAsStranger(call, to, work, shop));
    }

    private Future<List<Bucket>> takeAsStranger(Call call, Contact to, @Nullable String work, Bucket shop) {
        // One address gets codes for a recipient more slowly than the recipient's bucket refills, so it cannot empty
        // it.
        List<Bucket> own = List.of(
                new Bucket("codes " + Quotas.network(call) + " " + to.address(), 3, Duration.ofHours(1)),
                new Bucket("codes " + to.address(), 10, Duration.ofMinutes(20)),
                Quotas.ofAddress(call, "codes", 500, Duration.ofSeconds(30)));
        List<Bucket> crowd = Optional.ofNullable(work)
                .flatMap(this::oneUseOf)
                .map(use -> List.of(use, shop.upTo(WORKED_PERCENT)))
                .orElseGet(() -> List.of(shop.upTo(FREE_PERCENT)));
        return quotas.tryTake(Stream.concat(own.stream(), crowd.stream()).toList())
                .map(shortage -> {
                    if (shortage.isPresent()) {
                        Shortage found = shortage.get();
                        throw found.bucket().equals(crowd.getFirst()) ? WORK_REQUIRED : found.refusal("codes");
                    }
                    return Stream.concat(own.stream(), Stream.of(shop)).toList();
                });
    }

    /** A bucket of one token, which outlasts the challenge. */
    private Optional<Bucket> oneUseOf(String work) {
        return altcha.read(work)
                .filter(solution ->
                        solution.expiresAtSeconds() > clock.instant().getEpochSecond())
                .map(solution -> new Bucket("work " + solution.nonce(), 1, WORK_LASTS.multipliedBy(2)));
    }

    Future<Void> giveBack(List<Bucket> taken) {
        return quotas.adjust(-1, taken.toArray(Bucket[]::new));
    }
}
