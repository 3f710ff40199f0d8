package io.seckill.model.payment;

import io.seckill.model.Doc;
import io.seckill.model.delivery.InvoiceDetails;
import io.seckill.model.delivery.PostalAddress;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a checkout needs to know before it charges. */
public record Quote(
        boolean payable,
        @Nullable Unpayable reason,
        String orderId,
        String shopperId,
        String sku,
        String name,
        @Nullable String option,
        int quantity,
        @Doc("For the goods alone") long amountMinor,
        String currency,

        @Doc("Null where the order is not payable or has no deadline") @Nullable
        Instant payBy,

        @Doc("Where to send the shopper afterwards, paid or not")
        String returnUrl,

        @Doc("From this quote on, the shopper cannot change it, or the invoice details") @Nullable
        PostalAddress address,

        @Nullable InvoiceDetails invoice) {}
