package io.seckill.server.path;

import io.seckill.model.ErrorCode;
import io.seckill.model.captcha.Captcha;
import io.seckill.model.captcha.CaptchaAnswer;
import io.seckill.model.captcha.PurchasePath;
import io.seckill.server.captcha.Captchas;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Refusal;
import io.seckill.server.sale.Listing;
import io.seckill.server.sale.Offers;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.RateLimit;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;

/** The two steps before buying: getting a captcha, and trading its answer for a path. */
public final class PathRoutes {
    private static final Refusal CAPTCHA_FAILED = new Refusal(ErrorCode.CAPTCHA_FAILED);

    private final Clock clock;
    private final Offers offers;
    private final Captchas captchas;
    private final Paths paths;

    public PathRoutes(Clock clock, Offers offers, Captchas captchas, Paths paths) {
        this.clock = clock;
        this.offers = offers;
        this.captchas = captchas;
        this.paths = paths;
    }

    public void addTo(Routes routes) {
        routes.add(step(Route.get("/api/sales/{id}/captcha", "Get a new captcha, once the sale is open"))
                .answers(200, Captcha.class)
                .async(call -> captchas.issue(openSale(call), call.shopper().id())));
        routes.add(
                step(Route.post("/api/sales/{id}/path", "Answer a captcha, which has one try, and get a purchase path"))
                        .body(CaptchaAnswer.class, 2048)
                        .answers(200, PurchasePath.class)
                        .refuses(ErrorCode.CAPTCHA_FAILED)
                        .async(this::path));
    }

    private static Route step(Route route) {
        return route.access(Access.BUYER)
                .priority(Priority.ENTER)
                .limit(RateLimit.perShopper(1, 30))
                .refuses(ErrorCode.NOT_OPEN, ErrorCode.PAUSED, ErrorCode.ENDED);
    }

    private Future<PurchasePath> path(Call call) {
        Listing sale = openSale(call);
        long shopperId = call.shopper().id();
        return captchas.passes(sale, shopperId, call.body(CaptchaAnswer.class))
                .compose(passed -> passed
                        ? Future.succeededFuture(new PurchasePath(paths.issue(sale, shopperId)))
                        : Future.failedFuture(CAPTCHA_FAILED));
    }

    private Listing openSale(Call call) {
        Listing sale = offers.forBuyer(call).listing();
        ErrorCode shut = sale.row().whyShut(clock.millis());
        if (shut != null) {
            throw new Refusal(shut);
        }
        return sale;
    }
}
