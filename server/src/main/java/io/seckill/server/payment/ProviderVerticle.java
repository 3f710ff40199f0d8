package io.seckill.server.payment;

import io.seckill.model.provider.ProviderName;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.order.Holds;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.payment.provider.Providers;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.DeskVerticle;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.MySql;
import io.seckill.server.platform.Standby;
import io.seckill.server.platform.Troubles;
import io.seckill.server.sale.Offers;
import io.seckill.server.stock.GateKeeper;
import io.seckill.server.web.Routes;
import io.seckill.server.zone.Zones;
import java.time.Duration;

/**
 * Everything that has to do with the built-in providers: shoppers' attempts, the paced calls, notices, refunds and the daily
 * comparison. It has connections of its own, and a crowd of shoppers cannot take those of the calls.
 */
public final class ProviderVerticle extends DeskVerticle {

    private static final int SHOPPERS_AT_ONCE = 64;

    private static final int MAX_WAITING = 16_384;

    private final MySql server;
    private final Clock clock;
    private final PublicUrl publicUrl;
    private final Providers providers;
    private final PaymentVerticle payments;
    private final Database database;
    private final ProviderQueue queue;
    private final Refunds refunds;
    private final SaleRefunds saleRefunds;
    private final Reports reports;
    private final AttemptCalls attemptCalls;
    private final RefundCalls refundCalls;
    private final Comparisons comparisons;
    private final Job calling;
    private final Job callingOff;

    public ProviderVerticle(
            MySql server,
            Clock clock,
            GateKeeper keeper,
            PublicUrl publicUrl,
            Providers providers,
            PaymentVerticle payments,
            Troubles troubles,
            Standby standby) {
        super(new Desk(troubles));
        this.server = server;
        this.clock = clock;
        this.publicUrl = publicUrl;
        this.providers = providers;
        this.payments = payments;
        database = server.database(4);
        Ledger ledger = keeper.ledger(database);
        queue = new ProviderQueue(database, clock, desk);
        ProviderHealth health = new ProviderHealth(queue, troubles);
        refunds = new Refunds(database, ledger, providers, this::wake);
        saleRefunds = new SaleRefunds(database, ledger, refunds);
        reports = new Reports(database, desk, payments, refunds, new Disputes(ledger));
        attemptCalls = new AttemptCalls(database, clock, health, reports);
        refundCalls = new RefundCalls(database, clock, publicUrl, health, refunds);
        comparisons = new Comparisons(database, clock, queue, reports);
        calling = desk.every("provider-calls", Duration.ofMillis(500), standby.unlessActive(this::makeCalls));
        callingOff = desk.every("sale-refunds", Duration.ofSeconds(5), standby.unlessActive(this::callOffSales));
        desk.every(
                "payment-comparison",
                Duration.ofMinutes(10),
                () -> Job.forEach(providers.all(), comparisons::compareDue));
        desk.every(
                "unreadable-keys",
                Duration.ofSeconds(2),
                standby.unlessActive(() -> providers.unreadable().forEach(attemptCalls::waitWithoutKeys)));
        desk.every("money-watch", MoneyWatch.PERIOD, new MoneyWatch(database, providers, troubles)::look);
    }

    public CatchUp catchUp() {
        return new CatchUp(database, clock, queue, reports, comparisons);
    }

    public Refunds refunds() {
        return refunds;
    }

    /** A call has been queued. */
    public void wake() {
        calling.wake();
    }

    /** Whether attempts or refunds need the provider's present account. Awaits. */
    public boolean isInUse(ProviderName provider) {
        return database.call(sql -> sql.number(
                        "SELECT EXISTS (SELECT 1 FROM payment_attempts WHERE provider = ? AND errand IN ('start', 'close', 'check', 'poll') AND due_at IS NOT NULL)"
                                + " OR EXISTS (SELECT 1 FROM refunds WHERE provider = ? AND due_at IS NOT NULL)",
                        provider,
                        provider))
                > 0;
    }

    /** What may wait runs at the office, which has an instance for each core. */
    public void addTo(Routes routes, Desk office, Offers offers, Zones zones, Methods methods, Holds holds) {
        Database shoppers = server.database(4);
        Patience patience = new Patience(SHOPPERS_AT_ONCE / 2);
        OrderPayments orders = new OrderPayments(shoppers, clock, zones, methods, methods.checkout());
        Attempts attempts = new Attempts(
                shoppers,
                clock,
                publicUrl,
                orders,
                holds,
                attemptCalls,
                new StartLine(shoppers, clock),
                patience,
                this::wake);
        new ShopperRoutes(office.inbox(SHOPPERS_AT_ONCE, MAX_WAITING), offers, orders, attempts, patience, this::wake)
                .addTo(routes);
        routes.add(new NoticeRoute(office, providers, reports).route());
        new PaymentRoutes(payments, refunds, saleRefunds, callingOff::wake).addTo(routes);
        new ReviewRoutes(shoppers, methods, comparisons).addTo(routes);
    }

    private void makeCalls() {
        boolean more = queue.advance(providers.all(), (provider, lane, id) -> {
            if (lane == ProviderQueue.Lane.REFUND) {
                refundCalls.call(provider, id);
            } else {
                attemptCalls.call(provider, id);
            }
        });
        if (more) {
            wake();
        }
    }

    private void callOffSales() {
        if (saleRefunds.advance()) {
            callingOff.wake();
        }
    }
}
