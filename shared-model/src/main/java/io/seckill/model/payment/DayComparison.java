package io.seckill.model.payment;

import io.seckill.model.Doc;
import io.seckill.model.provider.ProviderName;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A day of the provider's own list of transactions, held against the books. */
public record DayComparison(
        ProviderName provider,
        @Doc("In the provider's time zone") String day,
        Instant comparedAt,
        @Doc("Transactions that the books had already") int matched,

        @Doc("Those that had been missed, and are now in the books")
        int recorded,

        int unexplained,

        @Doc("The first 200 that were recorded or are unexplained, the unexplained first")
        List<Difference> findings) {

    public record Difference(
            FindingKind kind,
            @Doc("The provider's id for the payment") String reference,
            @Nullable String orderId,
            long amountMinor,
            String currency) {}
}
