package io.seckill.sim.bench;

import io.seckill.model.Ids;
import io.seckill.model.client.AdminClient;
import io.seckill.model.product.NewProduct;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.SaleAction;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Real sales and real shoppers, whom the defences treat otherwise than a rehearsal's. */
final class RealShop {
    static final long PRICE_MINOR = 1000;

    private static final int UNITS = 1_000_000;
    private static final long SCATTER = 0x9e3779b97fL;
    private static final Duration LIFETIME = Duration.ofHours(1);

    private final Rig rig;
    private final Passes passes;
    private final String[] tokens;

    RealShop(Rig rig, int shoppers) {
        this.rig = rig;
        passes = new Passes(rig.vertx(), rig.setting("SECKILL_SECRET"));
        tokens = IntStream.range(0, shoppers)
                .mapToObj(number -> passes.token(id(number)))
                .toArray(String[]::new);
    }

    /** With the default terms, the picture captcha among them, and enough units for everyone. Gives its id. */
    String openSale() {
        return openSale(UNITS);
    }

    String openSale(int units) {
        return openSale(units, null);
    }

    String openSale(int units, @Nullable Integer paymentWindowSeconds) {
        AdminClient admin = rig.admin();
        String productId = admin.products()
                .create(new NewProduct("BENCH-" + Ids.next(), "Kettle", "", 5000, "EUR", units))
                .id();
        Instant start = Instant.now().minusSeconds(1);
        String saleId = admin.sales()
                .create(NewSale.of(productId, PRICE_MINOR, units, start, start.plus(LIFETIME))
                        .withPaymentWindow(paymentWindowSeconds))
                .id();
        admin.sales().act(saleId, SaleAction.PRELOAD);
        rig.rehearsals().alsoAudit(saleId);
        return saleId;
    }

    /** Addresses are only ever a header's text, from the public-looking range that is kept for benchmarks. */
    Shopper shopper(String saleId, int number, int addressNumber) {
        String address = "198." + (18 + (addressNumber >>> 16 & 1)) + "." + (addressNumber >>> 8 & 0xFF) + "."
                + (addressNumber & 0xFF);
        return new Shopper(saleId, tokens[number], passes.path(saleId, id(number)), address);
    }

    /** One purchase from each of the first shoppers, in a new sale. */
    Requests purchases(int units, int shoppers) throws IOException {
        String saleId = openSale(units);
        Iterator<String> requests = IntStream.range(0, shoppers)
                .mapToObj(number -> shopper(saleId, number, number).buy())
                .iterator();
        return Requests.write(rig.folder().resolve("purchases"), List.of(saleId), requests);
    }

    /** A run of {@link Crowd} in a new sale. */
    Wrk.Result crowd(String label, int seconds) throws IOException, InterruptedException {
        try (Requests requests = purchases(Crowd.UNITS, Crowd.SHOPPERS)) {
            return rig.driveNode(label, requests, Wrk.Order.REPEAT, seconds);
        }
    }

    /** Real shoppers come in no order of their ids, which makes the index on them dearer. */
    private static long id(int number) {
        return (1L << 56) + ((number * SCATTER) & 0xffffffffffL);
    }
}
