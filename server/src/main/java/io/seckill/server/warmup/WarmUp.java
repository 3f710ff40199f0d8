package io.seckill.server.warmup;

import io.seckill.model.sale.NewRehearsal;
import io.seckill.server.http.Caller;
import io.seckill.server.http.Listeners;
import io.seckill.server.path.Paths;
import io.seckill.server.platform.Ids;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Platform;
import io.seckill.server.rehearsal.Rehearsals;
import io.seckill.server.sale.Listing;
import io.seckill.server.sale.Offer;
import io.seckill.server.sale.Offers;
import io.seckill.server.token.Tokens;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends this node a crowd over loopback, in a rehearsal that it then deletes: once before the node listens, and again
 * shortly before a sale, by when a long-idle JVM may have dropped compiled code and its pools their connections.
 */
public final class WarmUp {
    private static final Logger LOG = LoggerFactory.getLogger(WarmUp.class);
    private static final int CONNECTIONS = 48;
    private static final int SHOPPERS = 12_000;
    private static final int STOCK = 4000;
    private static final int MAX_REQUESTS = 1_000_000;
    private static final Duration LEAD = Duration.ofMinutes(2);
    private static final Duration STAYS_WARM = Duration.ofMinutes(15);

    private final Platform platform;
    private final Rehearsals rehearsals;
    private final Offers offers;
    private final Tokens tokens;
    private final Paths paths;
    private final Supplier<Listeners> loopback;
    private final Duration length;
    private long warmedNanos = System.nanoTime();

    public WarmUp(
            Platform platform,
            Rehearsals rehearsals,
            Offers offers,
            Tokens tokens,
            Paths paths,
            Supplier<Listeners> loopback) {
        this.platform = platform;
        this.rehearsals = rehearsals;
        this.offers = offers;
        this.tokens = tokens;
        this.paths = paths;
        this.loopback = loopback;
        length = Duration.ofSeconds(platform.settings().number("SECKILL_WARM_UP_SECONDS", 6, 0, 120));
    }

    public void runNowAndBeforeSales() {
        if (!length.isZero()) {
            run();
            platform.every("warm-up", Duration.ofSeconds(10), this::runIfSaleIsNear);
        }
    }

    private void runIfSaleIsNear() {
        long nowMillis = platform.clock().millis();
        List<Offer> real =
                offers.all().stream().filter(offer -> !offer.row().rehearsal()).toList();
        boolean near = real.stream()
                .map(offer -> Duration.ofMillis(offer.row().startsAt() - nowMillis))
                .anyMatch(left -> left.compareTo(LEAD) < 0 && left.compareTo(LEAD.dividedBy(2)) > 0);
        // A node that is selling is warm, and has better uses for its cores.
        if (near
                && System.nanoTime() - warmedNanos > STAYS_WARM.toNanos()
                && real.stream().noneMatch(offer -> offer.stock().busy())) {
            run();
        }
    }

    /** A node that cannot warm up is only slower, so a failure stops nothing. */
    private void run() {
        warmedNanos = System.nanoTime();
        try (Listeners listeners = loopback.get()) {
            long id = Ids.REHEARSAL.parse(
                    rehearsals.create(NewRehearsal.of(STOCK, SHOPPERS)).id());
            try {
                drive(listeners.port(), offers.get(id).listing());
            } finally {
                rehearsals.delete(id);
            }
        } catch (IOException | Outage e) {
            LOG.warn("The node could not warm up: {}", e.getMessage());
        }
    }

    private void drive(int port, Listing sale) throws IOException {
        List<HttpConnection> connections = new ArrayList<>();
        String[] purchases = new String[SHOPPERS];
        try {
            for (int i = 0; i < CONNECTIONS; i++) {
                connections.add(new HttpConnection(port));
            }
            for (int sent = 0; sent < MAX_REQUESTS && System.nanoTime() - warmedNanos < length.toNanos(); ) {
                for (HttpConnection connection : connections) {
                    connection.send(request(sale, purchases, sent++));
                }
                for (HttpConnection connection : connections) {
                    connection.receive();
                }
            }
        } finally {
            for (HttpConnection connection : connections) {
                connection.close();
            }
        }
    }

    /** Mostly purchases, which win, sell out and repeat as a real crowd's do, with reads and paths among them. */
    private String request(Listing sale, String[] purchases, int number) {
        int shopper = number % SHOPPERS;
        String url = "/api/sales/" + Ids.SALE.format(sale.row().id());
        if (number % 11 == 10) {
            return "GET " + url + headers(shopper) + "\r\n";
        }
        if (purchases[shopper] == null) {
            // Half have a session, as real shoppers do, so that the compiler sees both kinds.
            String token = tokens.issue(
                    new Caller.Shopper(
                            shopper + 1, shopper % 2 * Ids.next(), sale.row().id()),
                    sale.row().endsAt());
            purchases[shopper] =
                    "POST " + url + "/buy/" + paths.issue(sale, shopper + 1) + (shopper % 3 == 0 ? "?quantity=1" : "")
                            + headers(shopper) + "Authorization: Bearer " + token + "\r\nContent-Length: 0\r\n\r\n";
        }
        return number % 29 == 28 ? purchases[shopper].replaceFirst("/buy/\\S+", "/path") : purchases[shopper];
    }

    /** The address is only text in a header, from the range that is set aside for benchmarks. */
    private static String headers(int shopper) {
        return " HTTP/1.1\r\nHost: 127.0.0.1\r\nX-Forwarded-For: 198.18." + shopper / 256 + "." + shopper % 256
                + "\r\n";
    }
}
