package io.seckill.server.payment;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.order.HoldsBeingPaid;
import io.seckill.server.payment.provider.Device;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Standing;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.time.LocalDate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a restored shop learns what its providers did after the backup. It only reads from them. Calls await. */
public final class CatchUp {
    public interface Witness {
        /** The order is null where the books know nothing of the transaction. */
        void saw(Provider provider, Transaction transaction, @Nullable OrderId order);
    }

    private final Database database;
    private final Clock clock;
    private final ProviderQueue queue;
    private final Reports reports;
    private final Comparisons comparisons;

    CatchUp(Database database, Clock clock, ProviderQueue queue, Reports reports, Comparisons comparisons) {
        this.database = database;
        this.clock = clock;
        this.queue = queue;
        this.reports = reports;
        this.comparisons = comparisons;
    }

    /** Shows the witness each transaction that was news to the books, by whichever way it came. */
    public void watch(Witness witness) {
        reports.witness = (provider, transaction, taken) -> {
            if (taken == Taken.FOREIGN) {
                witness.saw(provider, transaction, null);
            } else if (taken == Taken.RECORDED) {
                reports.paymentOf(transaction)
                        .ifPresent(payment -> witness.saw(provider, transaction, payment.orderId()));
            }
        };
    }

    /** Takes a day of the provider's list into the books. */
    public void readDay(Provider provider, LocalDate day) {
        comparisons.compare(provider, day);
    }

    /** Records the payments of the attempts that are open, which a list may not have yet. */
    public void askAboutAttempts(Provider provider) {
        String open = "provider = '" + Json.name(provider.name())
                + "' AND errand IN ('close', 'check', 'poll') AND due_at IS NOT NULL AND state <> 'queued'";
        for (AttemptRow attempt : database.call(sql -> AttemptRow.where(sql, open))) {
            Outcome<Standing> answer = paced(provider, () -> provider.ask(attempt.terms()));
            if (answer.orElse(reason -> {
                        throw new Refusal(ErrorCode.PROVIDER_REFUSED, reason);
                    })
                    instanceof Standing.Paid(Transaction.Charge charge)) {
                reports.take(provider, charge);
            }
        }
    }

    /** Keeps a call to the provider's pace. */
    public <T> T paced(Provider provider, Supplier<T> call) {
        return queue.paced(provider, call);
    }

    /** Gives a charge's lost attempt to a held order, which {@link #record} then pays. What it has beyond the price counts as delivery. */
    public void adopt(Sql sql, Provider provider, Transaction.Charge charge, OrderId id) {
        long attemptId = Ids.ATTEMPT.parse(charge.attemptId());
        OrderRow order = HoldsBeingPaid.lock(sql, id);
        SaleRow sale = SaleRow.find(sql, id.saleId()).orElseThrow();
        long goodsMinor = order.amountMinor(sale);
        if (order.status() != OrderStatus.HELD || !sale.policy().charges()) {
            throw Refusal.badField("orderId", "must be an order that waits for its payment");
        }
        if (!sale.currency().equals(charge.currency()) || charge.amountMinor() < goodsMinor) {
            throw Refusal.badField("orderId", "costs more than this payment, or is in another currency");
        }
        sql.update(
                "INSERT INTO payment_attempts (id, sale_id, serial, provider, account, mode, method, state, goods_minor,"
                        + " shipping_minor, tax_minor, included_tax_minor, currency, stops_clock, created_at, errand)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?, 'closed', ?, ?, 0, 0, ?, FALSE, ?, 'poll')",
                attemptId,
                id.saleId(),
                id.serial(),
                provider.name(),
                provider.account(),
                provider.mode(),
                provider.method(charge.currency(), Device.DESKTOP).orElseThrow(),
                goodsMinor,
                charge.amountMinor() - goodsMinor,
                charge.currency(),
                Math.min(Ids.millisOf(attemptId), clock.millis()));
    }

    public void record(Provider provider, Transaction.Charge charge) {
        reports.take(provider, charge);
    }
}
