package io.seckill.console.customers;

import io.seckill.model.delivery.InvoiceDetails;
import io.seckill.model.delivery.PostalAddress;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An address, for reading. */
public final class Addresses {

    private Addresses() {}

    public static String describe(PostalAddress to) {
        return join(", ", to.recipient(), to.phone()) + "\n"
                + join(", ", to.line1(), to.line2(), to.city(), to.region(), to.postalCode(), to.country());
    }

    public static String describe(InvoiceDetails invoice) {
        return join("\n", invoice.title(), invoice.taxNumber(), invoice.email());
    }

    private static String join(String separator, @Nullable String... parts) {
        return Stream.of(parts).filter(part -> part != null && !part.isEmpty()).collect(Collectors.joining(separator));
    }
}
