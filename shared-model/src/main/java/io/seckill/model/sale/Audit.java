package io.seckill.model.sale;

import io.seckill.model.Doc;
import java.util.List;

/** A sale's books in units, counted afresh from its orders. */
public record Audit(
        int stock,
        @Doc("Leaves out what is queued") int available,
        int queued,
        int held,
        @Doc("Includes refunds that did not restock") int paid,
        @Doc("Given back to the product") int returned,
        boolean balanced,
        List<String> problems,

        @Doc("Whether the gate is loaded in Redis and was compared with the ledger")
        boolean preloaded) {}
