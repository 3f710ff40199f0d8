package io.seckill.server.payment;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.Problem;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.payment.AttemptState;
import io.seckill.model.payment.PaymentStart;
import io.seckill.model.payment.WayToPay;
import io.seckill.model.provider.PaymentMethod;
import io.seckill.server.books.Parts;
import io.seckill.server.delivery.Details;
import io.seckill.server.delivery.Households;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.order.Holds;
import io.seckill.server.order.HoldsBeingPaid;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.payment.AttemptRow.Frozen;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Providers;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.sale.Listing;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Starts a shopper's payment with a built-in provider. An order has one attempt under way, which a repeated request gets again. */
record Attempts(
        Database database,
        Clock clock,
        PublicUrl publicUrl,
        OrderPayments orders,
        Holds holds,
        AttemptCalls calls,
        StartLine line,
        Patience patience,
        Runnable wakeQueue) {

    private static final int MAX_ATTEMPTS = 5;

    /** With those that the provider would not start, which are no fault of the shopper's. */
    private static final int MAX_ROWS = 20;

    /** A request waits only if its turn is this near. Any other is told when to come back. */
    private static final double SHORT_WAIT_SECONDS = 0.25;

    private static final Duration WAIT = Duration.ofSeconds(5);

    /** A shopper's request, with the provider and the method that it comes to. */
    record Wish(
            OrderPayments.Asker asker, PaymentStart start, Provider provider, PaymentMethod method, String shopperIp) {}

    private sealed interface Step {
        record Have(AttemptRow attempt, boolean fresh) implements Step {}

        /** Another attempt is under way. */
        record CloseFirst() implements Step {}

        record Answer(WayToPay way) implements Step {}

        /** The last attempt failed while the shopper was not waiting. */
        record Failed(AttemptRow attempt) implements Step {}
    }

    /** Awaits. */
    WayToPay start(Wish wish) {
        if (wish.asker.sale().row().isFairStart()) {
            holds.claim(database.call(wish.asker::order));
        }
        String payer = payer(wish);
        Step step = database.transaction(sql -> step(sql, wish, payer));
        if (step instanceof Step.CloseFirst) {
            holds.closePayments(wish.asker.orderId());
            step = database.transaction(sql -> step(sql, wish, payer));
        }
        return switch (step) {
            case Step.Have(AttemptRow attempt, boolean fresh) -> await(wish.provider, attempt, fresh);
            case Step.CloseFirst _ -> throw HoldsBeingPaid.STILL_OPEN;
            case Step.Answer(WayToPay way) -> way;
            case Step.Failed(AttemptRow attempt) -> throw failure(attempt);
        };
    }

    /** A code works once, so a repeated request may not have it told again; by then its attempt has the payer. */
    private static @Nullable String payer(Wish wish) {
        String code = wish.start.code();
        return code != null && wish.provider.payer(code) instanceof Outcome.Done<String>(String payer) ? payer : null;
    }

    private Step step(Sql sql, Wish wish, @Nullable String payer) {
        OrderId id = wish.asker.orderId();
        OrderRow order = wish.asker.own(HoldsBeingPaid.lock(sql, id));
        List<AttemptRow> earlier = AttemptRow.of(sql, id);
        AttemptRow current =
                earlier.stream().filter(AttemptRow::underWay).findFirst().orElse(null);
        orders.requirePayable(order, current);
        if (current != null && serves(current, wish)) {
            requireShown(wish, current.parts().totalMinor());
            return new Step.Have(current, false);
        }
        DeliveryDetails details = Details.of(sql, id);
        Parts parts = orders.price(wish.asker.sale(), order, details);
        requireShown(wish, parts.totalMinor());
        if (!new Payee.BuiltIn(wish.provider)
                .takes(parts.totalMinor(), wish.asker.sale().row().currency())) {
            throw Refusal.badField("provider", "takes no payment as small as this order's");
        }
        Households.require(sql, wish.asker.sale().row(), order, details);
        String returnUrl = orders.checkout().returnUrl(id);
        Optional<String> identification = wish.provider.identifyPayerAt(wish.method, returnUrl);
        if (payer == null && identification.isPresent()) {
            if (wish.start.code() != null) {
                // Sending the shopper for another code could go on for ever.
                throw new Refusal(
                        ErrorCode.PROVIDER_REFUSED,
                        wish.provider.name().title() + " did not accept the code; start again");
            }
            return new Step.Answer(WayToPay.at(parts.totalMinor(), identification.get()));
        }
        long served = earlier.stream()
                .filter(attempt -> attempt.state() != AttemptState.FAILED)
                .count();
        if (served >= MAX_ATTEMPTS || earlier.size() >= MAX_ROWS) {
            throw new Refusal(ErrorCode.LIMIT_REACHED, "Payment has been started too often for this order");
        }
        if (current != null) {
            return new Step.CloseFirst();
        }
        AttemptRow last = earlier.isEmpty() ? null : earlier.getLast();
        if (last != null && last.state() == AttemptState.FAILED && !last.told() && last.madeWith(wish.provider)) {
            return new Step.Failed(last);
        }
        Frozen frozen = new Frozen(
                details,
                description(wish.asker.sale(), order),
                returnUrl + "&from=" + Json.name(wish.provider.name()),
                publicUrl.base() + Providers.noticePath(wish.provider.name()),
                wish.shopperIp,
                payer);
        return new Step.Have(insert(sql, wish, parts, frozen, served == 0), true);
    }

    private boolean serves(AttemptRow attempt, Wish wish) {
        return attempt.madeWith(wish.provider)
                && attempt.method() == wish.method
                && attempt.closingSince() == null
                && (attempt.state() == AttemptState.QUEUED || clock.millis() < attempt.usableUntil());
    }

    private static void requireShown(Wish wish, long totalMinor) {
        Long shown = wish.start.totalMinor();
        if (shown != null && shown != totalMinor) {
            throw new Refusal(ErrorCode.PRICE_CHANGED, "The total is now " + totalMinor + " minor units");
        }
    }

    private static String description(Listing sale, OrderRow order) {
        String option = sale.row().option();
        return sale.soldAs(order).name()
                + (option == null ? "" : " (" + option + ")")
                + (order.quantity() == 1 ? "" : " × " + order.quantity());
    }

    private AttemptRow insert(Sql sql, Wish wish, Parts parts, Frozen frozen, boolean first) {
        long id = Ids.next();
        long nowMillis = clock.millis();
        sql.update(
                "INSERT INTO payment_attempts (id, sale_id, serial, provider, account, mode, method, state, goods_minor, shipping_minor,"
                        + " tax_minor, included_tax_minor, currency, terms, stops_clock, created_at, errand, due_at, busy_until)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?, 'queued', ?, ?, ?, ?, ?, ?, ?, ?, 'start', ?, ?)",
                id,
                wish.asker.orderId().saleId(),
                wish.asker.orderId().serial(),
                wish.provider.name(),
                wish.provider.account(),
                wish.provider.mode(),
                wish.method,
                parts.goodsMinor(),
                parts.shippingMinor(),
                parts.taxMinor(),
                parts.includedTaxMinor(),
                wish.asker.sale().row().currency(),
                Json.text(frozen),
                first,
                nowMillis,
                nowMillis,
                needsNoTurn(wish.provider) ? nowMillis + ProviderQueue.LEASE_MILLIS : 0);
        return AttemptRow.get(sql, id);
    }

    private static boolean needsNoTurn(Provider provider) {
        return provider.abilities().contains(Provider.Ability.STARTS_WITHOUT_CALL);
    }

    private WayToPay await(Provider provider, AttemptRow attempt, boolean fresh) {
        if (fresh && needsNoTurn(provider)) {
            calls.call(provider, attempt.id());
        } else if (attempt.state() == AttemptState.QUEUED) {
            wakeQueue.run();
            double seconds = line.secondsUntilServed(provider, attempt);
            if (seconds > SHORT_WAIT_SECONDS) {
                throw queued((int) Math.ceil(seconds));
            }
        }
        AttemptRow latest = patience.until(
                () -> database.call(sql -> AttemptRow.get(sql, attempt.id())),
                row -> row.state() != AttemptState.QUEUED,
                WAIT);
        return switch (latest.state()) {
            case OPEN -> latest.way();
            case QUEUED -> throw queued(1);
            case FAILED -> throw failure(latest);
            case PAID, CLOSED, SUPERSEDED ->
                throw new Refusal(ErrorCode.WRONG_STATE, "The order has changed meanwhile; read it again");
        };
    }

    private static Refusal queued(int retryAfterSeconds) {
        return new Refusal(
                Problem.of(ErrorCode.PAYMENT_QUEUED, ErrorCode.PAYMENT_QUEUED.title(), null), retryAfterSeconds);
    }

    /** The provider's reason is for staff, who see it with the order. */
    private Refusal failure(AttemptRow attempt) {
        database.update("UPDATE payment_attempts SET told = TRUE WHERE id = ?", attempt.id());
        return new Refusal(
                ErrorCode.PROVIDER_REFUSED,
                attempt.provider().title() + " could not start the payment, and nothing was charged");
    }
}
