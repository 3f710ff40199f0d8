package io.seckill.server.warmup;

import io.seckill.model.Ids;
import io.seckill.server.draw.Draws;
import io.seckill.server.ledger.Pulse;
import io.seckill.server.path.Paths;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Settings;
import io.seckill.server.rehearsal.Rehearsals;
import io.seckill.server.sale.Listing;
import io.seckill.server.sale.Offer;
import io.seckill.server.sale.Offers;
import io.seckill.server.token.Tokens;
import io.seckill.server.web.Listeners;
import java.io.IOException;
import java.time.Duration;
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
    private static final String SECONDS = "SECKILL_WARM_UP_SECONDS";
    private static final Duration LEAD = Duration.ofMinutes(2);
    private static final Duration STAYS_WARM = Duration.ofMinutes(15);

    private final Clock clock;
    private final Rehearsals rehearsals;
    private final Offers offers;
    private final Tokens tokens;
    private final Paths paths;
    private final Supplier<Listeners> loopback;
    private final Duration length;
    private final boolean lengthWasChosen;
    private final boolean secure;
    private long warmedNanos = System.nanoTime() - STAYS_WARM.toNanos();

    public WarmUp(
            Settings settings,
            Clock clock,
            Rehearsals rehearsals,
            Offers offers,
            Tokens tokens,
            Paths paths,
            Supplier<Listeners> loopback) {
        this.clock = clock;
        this.rehearsals = rehearsals;
        this.offers = offers;
        this.tokens = tokens;
        this.paths = paths;
        this.loopback = loopback;
        secure = Listeners.haveCertificate(settings);
        length = Duration.ofSeconds(settings.number(SECONDS, 30, 0, 120));
        lengthWasChosen = settings.optional(SECONDS).isPresent();
    }

    public void runNowAndBeforeSales(Desk desk, Database database) {
        if (!length.isZero()) {
            if (lengthWasChosen || !keepsShoppersOut(database)) {
                run();
            }
            desk.every("warm-up", Duration.ofSeconds(10), this::runIfSaleIsNear);
        }
    }

    /** With a sale on and no other node answering, a cold node serves more shoppers than a closed one. */
    private boolean keepsShoppersOut(Database database) {
        long readyMillis = clock.millis() + length.toMillis();
        return realOffers().stream()
                        .anyMatch(
                                offer -> !offer.row().pastGate() && offer.row().opensAt() < readyMillis)
                && !Pulse.isBeating(database, clock);
    }

    private List<Offer> realOffers() {
        return offers.all().stream()
                .filter(offer -> offer.row().policy().listed())
                .toList();
    }

    private void runIfSaleIsNear() {
        long nowMillis = clock.millis();
        List<Offer> real = realOffers();
        boolean near = real.stream()
                .map(offer -> Duration.ofMillis(offer.row().startsAt() - nowMillis))
                .anyMatch(left -> left.compareTo(LEAD) < 0 && left.compareTo(LEAD.dividedBy(2)) > 0);
        // A node that is selling is warm, and has better uses for its cores.
        if (near
                && System.nanoTime() - warmedNanos > STAYS_WARM.toNanos()
                && real.stream().noneMatch(offer -> offer.stock().busy())) {
            Futures.aside(() -> {
                run();
                return true;
            });
        }
    }

    /** A node that cannot warm up is only slower, so a failure stops nothing. */
    private void run() {
        warmedNanos = System.nanoTime();
        Draws.practise();
        try (Listeners listeners = loopback.get()) {
            long id = Ids.REHEARSAL.parse(rehearsals.create(Visitors.TERMS).id());
            try {
                Listing sale = offers.get(id).listing();
                // Plain connections that stay open warm the routes far sooner, so they go first.
                new Visitors(sale, tokens, paths)
                        .visit(listeners.port(), warmedNanos + length.toNanos() / (secure ? 6 : 1));
                if (secure) {
                    new Browsers(sale, tokens, paths).visit(listeners, warmedNanos + length.toNanos());
                }
            } finally {
                rehearsals.delete(id);
            }
        } catch (IOException | Outage | Refusal e) {
            LOG.warn("The node could not warm up: {}", e.getMessage());
        }
    }
}
