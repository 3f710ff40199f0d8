package io.seckill.model.delivery;

import io.seckill.model.Doc;

/** An entry of a shopper's address book. */
public record SavedAddress(
        @Doc("Follows from the details, so an edit gives a new one")
        String id,

        DeliveryDetails details,
        @Doc("Whether new orders go here") boolean preferred) {}
