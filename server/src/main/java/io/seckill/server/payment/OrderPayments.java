package io.seckill.server.payment;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.AttemptState;
import io.seckill.model.payment.OrderPayment;
import io.seckill.model.payment.OrderPayment.Obstacle;
import io.seckill.model.payment.OrderPayment.Progress;
import io.seckill.model.payment.WayToPay;
import io.seckill.model.zone.Charges;
import io.seckill.server.books.Parts;
import io.seckill.server.delivery.Details;
import io.seckill.server.delivery.Households;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.payment.AttemptRow.Errand;
import io.seckill.server.payment.provider.Device;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.sale.Listing;
import io.seckill.server.zone.Zones;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an order costs and where its money stands, for its shopper. */
record OrderPayments(Database database, Clock clock, Zones zones, Methods methods, Checkout checkout) {

    /** A shopper who asks about an order. */
    record Asker(Listing sale, OrderId orderId, long shopperId, Device device) {

        OrderRow own(@Nullable OrderRow order) {
            if (order == null || order.shopperId() != shopperId) {
                throw Refusal.notFound("order");
            }
            return order;
        }

        OrderRow order(Sql sql) {
            return own(OrderRow.find(sql, orderId).orElse(null));
        }
    }

    /** Refuses an address that is missing, or that the shop cannot price. */
    Parts price(Listing sale, OrderRow order, DeliveryDetails details) {
        SaleRow row = sale.row();
        if (row.requiresAddress() && details.address() == null) {
            throw new Refusal(ErrorCode.ADDRESS_REQUIRED);
        }
        Charges charges =
                zones.price(order.amountMinor(row), row.currency(), row.requiresAddress() ? details.address() : null);
        return new Parts(charges.goodsMinor(), charges.shippingMinor(), charges.taxMinor(), charges.includedTaxMinor());
    }

    void requirePayable(OrderRow order, @Nullable AttemptRow current) {
        if (!payable(order, current)) {
            throw new Refusal(
                    ErrorCode.WRONG_STATE,
                    order.status() == OrderStatus.HELD
                            ? "The time to pay is up"
                            : "The order is " + Json.name(order.status()) + ", so there is nothing to pay");
        }
    }

    private boolean payable(OrderRow order, @Nullable AttemptRow current) {
        return order.status() == OrderStatus.HELD
                && (order.expiresAt() == null
                        || clock.millis() < order.expiresAt()
                        || (current != null && current.clockStopped()));
    }

    /** Awaits. */
    OrderPayment show(Asker asker) {
        return database.snapshot(sql -> {
            OrderRow order = asker.order(sql);
            SaleRow sale = asker.sale.row();
            Purse purse = Purse.of(sql, order.id());
            List<AttemptRow> attempts = AttemptRow.of(sql, order.id());
            AttemptRow current =
                    attempts.stream().filter(AttemptRow::underWay).findFirst().orElse(null);
            boolean held = order.status() == OrderStatus.HELD;
            Parts parts = purse.payer().map(PaymentRow::parts).orElse(new Parts(order.amountMinor(sale), 0, 0, 0));
            Obstacle obstacle = null;
            if (held && current != null) {
                parts = current.parts();
            } else if (held && methods.pricesDelivery(sale.currency())) {
                try {
                    parts = price(asker.sale, order, Details.of(sql, order.id()));
                } catch (Refusal refusal) {
                    obstacle = refusal.problem().code() == ErrorCode.NO_DELIVERY
                            ? Obstacle.NO_DELIVERY
                            : Obstacle.ADDRESS_REQUIRED;
                }
            }
            if (held && current == null && obstacle == null && isOverHouseholdLimit(sql, sale, order)) {
                obstacle = Obstacle.HOUSEHOLD_LIMIT;
            }
            return new OrderPayment(
                    held ? progress(order, current, attempts) : progress(order, purse),
                    payable(order, current) && sale.policy().charges()
                            ? methods.onOffer(parts.totalMinor(), sale.currency(), asker.device)
                            : List.of(),
                    obstacle,
                    parts.goodsMinor(),
                    parts.shippingMinor(),
                    parts.taxMinor() + parts.includedTaxMinor(),
                    parts.includedTaxMinor() > 0,
                    parts.totalMinor(),
                    sale.currency(),
                    held && current != null ? Methods.of(current.provider()) : null,
                    held && (current == null || !current.clockStopped()) ? Columns.instant(order.expiresAt()) : null,
                    purse.comingBackMinor(),
                    purse.refundedMinor());
        });
    }

    private static boolean isOverHouseholdLimit(Sql sql, SaleRow sale, OrderRow order) {
        return Households.limits(sale) && !Households.allow(sql, sale, order, Details.of(sql, order.id()));
    }

    private Progress progress(OrderRow held, @Nullable AttemptRow current, List<AttemptRow> attempts) {
        if (current != null && current.state() == AttemptState.QUEUED) {
            return Progress.QUEUED;
        }
        boolean asking =
                attempts.stream().anyMatch(attempt -> attempt.dueAt() != null && attempt.errand() != Errand.POLL);
        return asking || (current != null && !payable(held, current)) ? Progress.CONFIRMING : Progress.UNPAID;
    }

    private static Progress progress(OrderRow order, Purse purse) {
        if (order.status() == OrderStatus.PAID) {
            return Progress.PAID;
        }
        if (purse.comingBackMinor() > 0) {
            return Progress.COMING_BACK;
        }
        return purse.payments().isEmpty() ? Progress.NONE : Progress.REFUNDED;
    }

    /** Has the provider asked about the order's attempts ahead of their polls. Awaits. */
    void askProvider(Asker asker) {
        database.call(sql -> sql.update(
                "UPDATE payment_attempts SET errand = 'check', due_at = ? WHERE "
                        + OrderId.condition(List.of(asker.order(sql).id()))
                        + " AND errand = 'poll' AND due_at IS NOT NULL",
                clock.millis()));
    }

    /** Awaits. */
    boolean isAsking(Asker asker) {
        return database.call(sql -> AttemptRow.of(sql, asker.orderId)).stream()
                .anyMatch(attempt -> attempt.dueAt() != null && attempt.errand() == Errand.CHECK);
    }

    /** The way to the merchant's own checkout or the pretend one, whose quote closes any attempt. Awaits. */
    WayToPay atCheckout(Asker asker, String language) {
        OrderRow order = database.call(asker::order);
        requirePayable(order, null);
        String link = checkout.link(asker.sale, order);
        if (link == null) {
            throw Refusal.badField("provider", "is not set up in this shop");
        }
        return WayToPay.at(
                order.amountMinor(asker.sale.row()), link + "&lang=" + (language.startsWith("zh") ? "zh" : "en"));
    }
}
