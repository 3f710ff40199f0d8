package io.seckill.server.cli;

import io.seckill.model.client.AdminClient;
import io.seckill.model.product.NewProduct;
import io.seckill.model.product.Product;
import io.seckill.model.product.ProductEdit;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleAction;
import io.seckill.model.sale.SaleState;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;

/** What {@code up --demo} puts in the shop, through the same admin API that a merchant uses. */
record Demo(Sale open, Sale upcoming) {
    /** From the range that is set aside for fiction. */
    static final String SHOPPER_PHONE = "+12025550142";

    /** The name under which a home keeps that shopper's password. */
    static final String SHOPPER = "demo-shopper";

    private static final Duration LENGTH = Duration.ofHours(24);
    private static final Duration UPCOMING_IN = Duration.ofMinutes(5);
    private static final int UNITS = 100;

    /** Ends the sales of an earlier demo and schedules new ones. */
    static Demo renew(AdminClient admin) {
        for (Sale sale : AdminClient.all(admin.sales()::list)) {
            if (sale.demo() && sale.state() != SaleState.ENDED && sale.state() != SaleState.DRAFT) {
                admin.sales().act(sale.id(), SaleAction.END);
            }
        }
        stock(admin, DemoProduct.WATCH);
        Product now = stock(admin, DemoProduct.HEADPHONES);
        Product soon = stock(admin, DemoProduct.CAMERA);
        Instant start = Instant.now().truncatedTo(ChronoUnit.MINUTES);
        return new Demo(schedule(admin, now, start), schedule(admin, soon, start.plus(UPCOMING_IN)));
    }

    /** The product, ready to go on sale even if an earlier visitor has archived it or bought it all. */
    private static Product stock(AdminClient admin, DemoProduct sample) {
        NewProduct terms = sample.terms();
        Product product = Stream.of(false, true)
                .flatMap(archived ->
                        AdminClient.<Product>all(cursor -> admin.products().list(terms.sku(), archived, cursor))
                                .stream())
                .filter(candidate -> candidate.sku().equals(terms.sku()))
                .findFirst()
                .orElseGet(() -> admin.products().create(terms));
        if (product.pictureUrl() == null) {
            admin.products().setPicture(product.id(), sample.picture());
        }
        if (product.archived() || product.available() < UNITS) {
            int stock = product.stock() + Math.max(0, UNITS - product.available());
            admin.products().edit(product.id(), new ProductEdit(null, null, null, null, null, stock, false));
        }
        return product;
    }

    private static Sale schedule(AdminClient admin, Product product, Instant start) {
        return admin.sales()
                .create(NewSale.of(product.id(), product.priceMinor() * 2 / 5, UNITS, start, start.plus(LENGTH))
                        .asDemo());
    }

    /** The sign-ins, and a whole purchase that needs nothing but a shell and curl. */
    String guide(URI url, String adminPassword, String shopperPassword, String consoleCommand) {
        return """
                  Storefront  %1$s/
                  Open now    %1$s/sale.html?id=%2$s
                  Opens soon  %1$s/sale.html?id=%3$s
                  Its mail    %1$s/demo-mail
                  Shopper     %4$s  password %5$s
                  Admin       admin         password %6$s
                  Console     %7$s

                To buy from another terminal, sign in and fetch a captcha:

                  field() { sed -n "s/.*\\"$1\\":\\"\\([^\\"]*\\).*/\\1/p"; }
                  api() { curl -s -H 'Content-Type: application/json' -H "Authorization: Bearer $TOKEN" "$@"; }
                  SALE=%1$s/api/sales/%2$s
                  TOKEN=$(api %1$s/api/sessions -d '{"phone":"%4$s","password":"%5$s"}' | field accessToken)
                  CAPTCHA=$(api $SALE/captcha); echo "$CAPTCHA" | field image | cut -d, -f2 | base64 -d > captcha.png

                Look at captcha.png, set ANSWER to its result, and go on:

                  HIDDEN=$(api $SALE/path -d "{\\"captchaId\\":\\"$(echo "$CAPTCHA" | field captchaId)\\",\\"answer\\":\\"$ANSWER\\"}" | field path)
                  ORDER=$(api -X POST $SALE/buy/$HIDDEN | field orderId)
                  api "$SALE/orders/$ORDER?wait=10"
                """.formatted(
                        url, open.id(), upcoming.id(), SHOPPER_PHONE, shopperPassword, adminPassword, consoleCommand);
    }
}
