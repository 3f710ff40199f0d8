package io.seckill.server.payment.provider;

import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A provider that takes only yuan, and lists a day of Beijing's as one bill. */
public interface MainlandProvider extends Provider {
    int BILL_READY_HOUR = 10;

    InstantSource clock();

    /** Empty for a day with no business. */
    Outcome<List<Transaction>> bill(LocalDate day);

    @Override
    default OptionalLong smallestChargeMinor(String currency) {
        return currency.equals(Mainland.CURRENCY) ? OptionalLong.of(1) : OptionalLong.empty();
    }

    @Override
    default ZoneOffset dayZone() {
        return Mainland.ZONE;
    }

    /** Until ten the next morning, a bill that is not yet drawn up cannot be told from a day with no business. */
    @Override
    default Outcome<Listing> transactions(LocalDate day, @Nullable String cursor) {
        if (clock().instant()
                .isBefore(day.plusDays(1).atTime(BILL_READY_HOUR, 0).toInstant(Mainland.ZONE))) {
            return new Outcome.Refused<>(
                    "The bill for " + day + " is ready at " + BILL_READY_HOUR + ":00 the next day, Beijing time");
        }
        return bill(day).map(transactions -> new Listing(transactions, null));
    }
}
