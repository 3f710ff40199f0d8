package io.seckill.server.payment;

import io.seckill.model.Ids;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.Quote;
import io.seckill.model.payment.Unpayable;
import io.seckill.server.delivery.Details;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.order.Holds;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.sale.Listing;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells a checkout whether it may charge for an order. Calls await. */
public record Quotes(Database database, Clock clock, Ledger ledger, Checkout checkout, Holds holds) {
    /** What a charge is given to finish in. */
    private static final Duration GRACE = Duration.ofMinutes(2);

    /**
     * The one extension is spent only when the hold has less than the grace left, so a checkout may ask as often as it
     * likes, and only then is the sale's lock taken.
     */
    Quote quote(OrderId id, DeliveryDetails given) {
        // The shopper may have begun with a built-in provider, and must not pay both.
        holds.closePayments(id);
        Details.Quoted quoted = database.transaction(sql -> Details.quote(sql, id, given));
        // A turn that cannot be paid for is left to pass on.
        if (!quoted.overHouseholdLimit()) {
            holds.claim(quoted.order());
        }
        Optional<Quote> unchanged = database.call(sql -> {
            OrderRow order = find(sql, id);
            long nowMillis = clock.millis();
            Quote quote = show(sql, order, quoted, nowMillis);
            return needsGrace(quote, order, nowMillis) ? Optional.empty() : Optional.of(quote);
        });
        return unchanged.orElseGet(() -> ledger.onSale(id.saleId(), (books, sale) -> {
            OrderRow order = find(books.sql(), id);
            if (needsGrace(show(books.sql(), order, quoted, books.nowMillis()), order, books.nowMillis())) {
                books.extend(order, books.nowMillis() + GRACE.toMillis());
            }
            return show(books.sql(), find(books.sql(), id), quoted, books.nowMillis());
        }));
    }

    private static boolean needsGrace(Quote quote, OrderRow order, long nowMillis) {
        return quote.payable()
                && !order.extended()
                && order.expiresAt() != null
                && order.expiresAt() < nowMillis + GRACE.toMillis();
    }

    private static OrderRow find(Sql sql, OrderId id) {
        return OrderRow.find(sql, id).orElseThrow(() -> Refusal.notFound("order"));
    }

    private Quote show(Sql sql, OrderRow order, Details.Quoted quoted, long nowMillis) {
        Listing listing = Listing.load(sql, order.id().saleId());
        SaleRow sale = listing.row();
        Unpayable reason = whyNot(sale, order, quoted, nowMillis);
        return new Quote(
                reason == null,
                reason,
                order.id().toString(),
                Ids.SHOPPER.format(order.shopperId()),
                listing.soldAs(order).sku(),
                listing.soldAs(order).name(),
                sale.option(),
                order.quantity(),
                order.amountMinor(sale),
                sale.currency(),
                reason != null || order.expiresAt() == null ? null : Instant.ofEpochMilli(order.expiresAt()),
                checkout.returnUrl(order.id()),
                quoted.details().address(),
                quoted.details().invoice());
    }

    private static @Nullable Unpayable whyNot(SaleRow sale, OrderRow order, Details.Quoted quoted, long nowMillis) {
        if (order.status() == OrderStatus.PAID || order.status() == OrderStatus.REFUNDED) {
            return Unpayable.ALREADY_PAID;
        }
        if (order.status() != OrderStatus.HELD || (order.expiresAt() != null && order.expiresAt() <= nowMillis)) {
            return Unpayable.LAPSED;
        }
        if (quoted.overHouseholdLimit()) {
            return Unpayable.HOUSEHOLD_LIMIT;
        }
        return sale.requiresAddress() && quoted.details().address() == null ? Unpayable.ADDRESS_REQUIRED : null;
    }
}
