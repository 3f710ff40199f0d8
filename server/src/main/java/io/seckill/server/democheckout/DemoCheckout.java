package io.seckill.server.democheckout;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.client.ApiException;
import io.seckill.model.payment.PaymentCallback;
import io.seckill.model.payment.Quote;
import io.seckill.model.payment.Unpayable;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.RateLimit;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import java.net.URI;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets a shopper pay with no money. A real checkout takes the same steps, with a charge in the middle. */
public final class DemoCheckout {
    private static final RateLimit LIMIT = RateLimit.perAddress(20, 200);
    private static final int MAX_REFERENCE_LENGTH = 255;

    private final String path;
    private final ShopClient shop;

    /** It is served at {@code path}, and calls the Seckill at {@code shopUrl}. */
    public DemoCheckout(Vertx vertx, String path, Supplier<String> shopUrl, String secret) {
        this.path = path;
        shop = new ShopClient(vertx, shopUrl, secret);
    }

    public void addTo(Routes routes) {
        Buffer stylesheet = Buffer.buffer(CheckoutPage.resource("checkout.css"));
        routes.add(open(Route.get(path, "The pretend checkout")).direct(this::show));
        routes.add(open(Route.post(path, "Pretend to pay")).direct(this::pay));
        routes.add(open(Route.get(path + ".css", "Its styles"))
                .direct(call -> call.send(200, "text/css; charset=utf-8", stylesheet)));
    }

    private static Route open(Route route) {
        return route.access(Access.PUBLIC)
                .priority(Priority.ESSENTIAL)
                .limit(LIMIT)
                .undocumented();
    }

    private void show(Call call) {
        quote(call).onComplete(quote -> send(call, 200, page(call).of(quote), quote), failure -> fail(call, failure));
    }

    private void pay(Call call) {
        // Asked again, since the page may have been open for long; this is what buys the charge its time.
        quote(call)
                .compose(quote ->
                        quote.payable() ? shop.report(charge(quote)).map(quote) : Future.succeededFuture(quote))
                .onComplete(
                        quote -> {
                            if (quote.payable() || quote.reason() == Unpayable.ALREADY_PAID) {
                                call.header(HttpHeaders.LOCATION, quote.returnUrl())
                                        .empty(303);
                            } else {
                                send(call, 409, page(call).of(quote), quote);
                            }
                        },
                        failure -> fail(call, failure));
    }

    /** A real checkout charges here, and reports its provider's id. This one is the same for a double click. */
    private static PaymentCallback charge(Quote quote) {
        return new PaymentCallback(
                quote.orderId(), "demo-" + quote.orderId(), quote.amountMinor(), 0, 0, quote.currency());
    }

    /** Anyone can edit a link, so the amount and the way back are taken from the quote alone. */
    private Future<Quote> quote(Call call) {
        String reference = requireNonNullElse(call.query("order"), "");
        return shop.quote(reference.substring(0, Math.min(reference.length(), MAX_REFERENCE_LENGTH)));
    }

    private CheckoutPage page(Call call) {
        String preferred = requireNonNullElse(call.request().getHeader(HttpHeaders.ACCEPT_LANGUAGE), "");
        return new CheckoutPage(
                path + ".css", requireNonNullElse(call.query("lang"), preferred).startsWith("zh"));
    }

    private void fail(Call call, Throwable failure) {
        boolean badLink =
                failure instanceof ApiException refused && refused.problem().status() < 429;
        if (!badLink) {
            call.header(HttpHeaders.RETRY_AFTER, "1");
        }
        send(
                call,
                badLink ? 404 : 503,
                badLink ? page(call).badLink() : page(call).tryAgain(),
                null);
    }

    private static void send(Call call, int status, String html, @Nullable Quote quote) {
        // Browsers hold the redirect that follows a form to form-action too.
        URI shop = quote == null ? null : URI.create(quote.returnUrl());
        String shopOrigin = shop == null ? "" : " " + shop.getScheme() + "://" + shop.getRawAuthority();
        call.header(
                        "Content-Security-Policy",
                        "default-src 'none'; style-src 'self'; base-uri 'none'; frame-ancestors 'none'; form-action 'self'"
                                + shopOrigin)
                .header(HttpHeaders.CACHE_CONTROL, "no-store")
                .send(status, "text/html; charset=utf-8", Buffer.buffer(html));
    }
}
