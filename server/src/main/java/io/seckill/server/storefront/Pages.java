package io.seckill.server.storefront;

import io.seckill.server.web.Access;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.http.HttpHeaders;
import java.util.Map;

/** The storefront's pages and all that they load. They are the same for every shopper, so a CDN can hold them. */
public final class Pages {
    static final Map<String, String> SCRIPTS =
            Map.of("/", "home.js", "/sale.html", "sale.js", "/orders.html", "orders.js", "/account.html", "account.js");

    private static final Assets ASSETS = new Assets(SCRIPTS);
    private static final CharSequence REVALIDATE = HttpHeaders.createOptimized("no-cache");
    private static final CharSequence IMMUTABLE = HttpHeaders.createOptimized("public, max-age=31536000, immutable");

    /** The icon and the picture captcha are data: addresses. */
    private static final CharSequence POLICY = HttpHeaders.createOptimized(
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self';"
                    + " worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");

    private Pages() {}

    public static void addTo(Routes routes) {
        ASSETS.pages()
                .forEach((path, page) -> routes.add(file(path)
                        .direct(call -> page.send(call.header("content-security-policy", POLICY), REVALIDATE))));
        ASSETS.byAddress().forEach((path, asset) -> routes.add(file(path).direct(call -> asset.send(call, IMMUTABLE))));
    }

    private static Route file(String path) {
        return Route.get(path, "A file of the storefront").access(Access.PUBLIC).undocumented();
    }
}
