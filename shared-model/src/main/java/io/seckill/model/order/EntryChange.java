package io.seckill.model.order;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.WhenAbsent;
import io.seckill.model.sale.NewSale;

/** What takes the place of an entry in a lobby. */
public record EntryChange(
        @Doc("The entry's own sale, or another size of its campaign")
        String saleId,

        @Limit(min = 1, max = NewSale.MAX_QUANTITY) @WhenAbsent("1")
        int quantity) {}
