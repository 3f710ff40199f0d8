package io.seckill.model.sale;

import io.seckill.model.Doc;

/** A sale's counters as the ledger has them, which is a moment behind a crowd. All but {@code waiting} are units. */
public record SaleCount(
        Sale sale,
        int available,
        int held,
        int paid,
        @Doc("Orders on its waitlist") int waiting,
        @Doc("Its product's units that no sale has frozen") int inProduct) {}
