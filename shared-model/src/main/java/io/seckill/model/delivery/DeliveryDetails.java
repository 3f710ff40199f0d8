package io.seckill.model.delivery;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

public record DeliveryDetails(
        @Doc("Required when saving; null where nothing is saved") @Nullable
        PostalAddress address,

        @Doc("When saving, null removes them; left out, they stay as they are") @Nullable
        InvoiceDetails invoice) {
    public static final DeliveryDetails NONE = new DeliveryDetails(null, null);
}
