package io.seckill.model.delivery;

import io.seckill.model.Doc;
import java.util.List;

/** What a carrier's file changed or, in a preview, would change. */
public record TrackingImport(
        int shipped,
        @Doc("Shipped before, under another number") int corrected,
        int unchanged,

        @Doc("Rows with an order and no tracking number, which are passed over")
        int withoutNumber,

        @Doc("The first 1,000 orders") List<TrackingRow> rows) {}
