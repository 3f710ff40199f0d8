package io.seckill.server.delivery;

import io.seckill.model.Pasted;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.InvoiceDetails;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.server.platform.Refusal;
import io.seckill.server.zone.Countries;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads details as a form sends them: with stray spaces, pasted marks, and empty text for what was left out. */
final class TypedDetails {

    /** Countries and territories whose addresses name no town. */
    private static final Set<String> NO_CITY =
            Set.of("AC", "CC", "CX", "GI", "HK", "MC", "MO", "NF", "NR", "PN", "SG", "TA", "VA");

    private TypedDetails() {}

    static DeliveryDetails tidy(DeliveryDetails typed) {
        PostalAddress address = typed.address();
        if (address == null) {
            throw Refusal.badField("address", "is required");
        }
        String country = Countries.require("address.country", address.country());
        InvoiceDetails invoice = typed.invoice();
        return new DeliveryDetails(
                new PostalAddress(
                        required("address.recipient", address.recipient()),
                        required("address.phone", address.phone()),
                        country,
                        optional(address.region()),
                        NO_CITY.contains(country)
                                ? Pasted.visible(address.city())
                                : required("address.city", address.city()),
                        required("address.line1", address.line1()),
                        optional(address.line2()),
                        optional(address.postalCode())),
                invoice == null
                        ? null
                        : new InvoiceDetails(
                                required("invoice.title", invoice.title()),
                                optional(invoice.taxNumber()),
                                optional(invoice.email())));
    }

    private static String required(String field, String typed) {
        String text = optional(typed);
        if (text == null) {
            throw Refusal.badField(field, "is required");
        }
        return text;
    }

    private static @Nullable String optional(@Nullable String typed) {
        String text = typed == null ? "" : Pasted.visible(typed);
        return text.isEmpty() ? null : text;
    }
}
