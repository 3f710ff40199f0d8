package io.seckill.model.delivery;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

/** What a carrier's file says of one order. */
public record TrackingRow(
        @Doc("As a spreadsheet numbers it") int row,
        String orderId,
        @Nullable String recipient,

        @Doc("Those of several parcels are separated by commas")
        String trackingNumber,

        Change change) {

    public enum Change {
        SHIPPED,
        CORRECTED,
        UNCHANGED
    }
}
