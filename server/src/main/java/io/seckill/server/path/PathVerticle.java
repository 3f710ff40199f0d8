package io.seckill.server.path;

import io.seckill.model.ErrorCode;
import io.seckill.model.captcha.CaptchaAnswer;
import io.seckill.model.sale.CaptchaKind;
import io.seckill.server.captcha.CaptchaVerticle;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Settings;
import io.seckill.server.sale.Listing;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Trades a captcha for a shopper's hidden path. It owns the paths' key, and the trades that wait for Redis. */
public final class PathVerticle extends VerticleBase {
    private static final int MAX_BATCH = 1000;
    private static final int MAX_WAITING = 10_000;
    private static final Refusal CAPTCHA_FAILED = new Refusal(ErrorCode.CAPTCHA_FAILED);

    private record Trade(Listing sale, long shopperId, CaptchaVerticle.Try answer) {}

    private final CaptchaVerticle captchas;
    private final Paths paths;
    private final Batcher<Trade, Optional<String>> trades =
            new Batcher<>(task -> context.runOnContext(_ -> task.run()), MAX_BATCH, MAX_WAITING, this::settle);

    public PathVerticle(Settings settings, Clock clock, CaptchaVerticle captchas) {
        this.captchas = captchas;
        paths = new Paths(settings, clock);
    }

    /** Plain functions, which any thread may call. */
    public Paths paths() {
        return paths;
    }

    public Future<String> trade(Listing sale, long shopperId, CaptchaAnswer given) {
        if (sale.row().captcha() == CaptchaKind.NONE) {
            return Future.succeededFuture(paths.issue(sale, shopperId));
        }
        CaptchaVerticle.Try answer = captchas.read(sale, shopperId, given);
        return answer == null
                ? Future.failedFuture(CAPTCHA_FAILED)
                : trades.ask(new Trade(sale, shopperId, answer)).map(path -> path.orElseThrow(() -> CAPTCHA_FAILED));
    }

    private Future<List<Optional<String>>> settle(List<Trade> batch) {
        return captchas.judge(batch.stream().map(Trade::answer).toList())
                .map(passed -> IntStream.range(0, batch.size())
                        .mapToObj(i -> passed.get(i)
                                ? Optional.of(paths.issue(batch.get(i).sale, batch.get(i).shopperId))
                                : Optional.<String>empty())
                        .toList());
    }
}
