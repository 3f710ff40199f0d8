package io.seckill.model.payment;

import io.seckill.model.Doc;
import io.seckill.model.delivery.InvoiceDetails;
import io.seckill.model.delivery.PostalAddress;
import org.jspecify.annotations.Nullable;

public record QuoteRequest(
        @Doc("The `order` parameter of the checkout link") String order,
        @Doc("Replaces a held order's address") @Nullable PostalAddress address,

        @Doc("Replaces a held order's invoice details") @Nullable
        InvoiceDetails invoice) {}
