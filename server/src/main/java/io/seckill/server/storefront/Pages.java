package io.seckill.server.storefront;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.sale.Sale;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.platform.Clock;
import io.seckill.server.sale.Offer;
import io.seckill.server.sale.Offers;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.http.HttpHeaders;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The storefront's pages and all that they load. They are the same for every shopper, so a CDN can hold them. */
public record Pages(ShopInfo shop, Offers offers, PublicUrl publicUrl, Clock clock) {
    private static final String SALE = "/sale.html";

    /** As in {@code main.js}. */
    static final List<String> PATHS =
            List.of("/", SALE, "/orders.html", "/account.html", "/page.html", "/draw.html", "/reminder.html");

    private static final Assets ASSETS = new Assets();
    private static final int MOST_PREVIEWS = 4096;
    private static final Pattern SALE_ID = Pattern.compile("(?:^|&)id=(\\w+)");
    private static final CharSequence REVALIDATE = HttpHeaders.createOptimized("no-cache");
    private static final CharSequence IMMUTABLE = HttpHeaders.createOptimized("public, max-age=31536000, immutable");

    /** The icon and the picture captcha are data: addresses. */
    private static final CharSequence POLICY = HttpHeaders.createOptimized(
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self';"
                    + " worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");

    /** WeChat Pay refuses a shopper whose browser does not name the shop's origin. */
    private static final CharSequence REFERRER = HttpHeaders.createOptimized("strict-origin-when-cross-origin");

    public void addTo(Routes routes) {
        LoadingCache<Preview, Asset> previews = Caffeine.newBuilder()
                .maximumSize(MOST_PREVIEWS)
                .executor(Runnable::run)
                .build(ASSETS::page);
        for (String path : PATHS) {
            routes.add(file(path)
                    .direct(call -> (path.equals(SALE) ? salePage(call, previews) : ASSETS.page())
                            .send(asPage(call), REVALIDATE)));
        }
        routes.add(file(Routes.UNKNOWN_PAGE).direct(call -> ASSETS.page().send(asPage(call), 404)));
        routes.add(file(Assets.FOLDER + "{name}")
                .direct(call -> ASSETS.named(call.parameter("name"))
                        .ifPresentOrElse(
                                asset -> asset.send(call, IMMUTABLE), () -> call.refuse(ErrorCode.NOT_FOUND))));
    }

    private Asset salePage(Call call, LoadingCache<Preview, Asset> previews) {
        Matcher id = SALE_ID.matcher(Objects.requireNonNullElse(call.request().query(), ""));
        Offer offer = id.find() ? offers.find(Ids.SALE.parse(id.group(1))) : null;
        Sale sale = offer == null ? null : offer.sale(clock.millis());
        return sale == null || sale.rehearsal()
                ? ASSETS.page()
                : previews.get(Preview.of(sale, shop.branding().name(), publicUrl.base()));
    }

    private static Call asPage(Call call) {
        return call.header("content-security-policy", POLICY).header("referrer-policy", REFERRER);
    }

    private static Route file(String path) {
        return Route.get(path, "A file of the storefront").access(Access.PUBLIC).undocumented();
    }
}
