package io.seckill.model.delivery;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.WhenAbsent;
import org.jspecify.annotations.Nullable;

public record PostalAddress(
        @Limit(min = 1, max = 100) String recipient,
        @Doc("For the carrier") @Limit(min = 1, max = 32) String phone,

        @Doc("ISO 3166, such as CN; XK for Kosovo") @Limit(min = 2, max = 2)
        String country,

        @Doc("Province or state") @Limit(max = 100) @Nullable
        String region,

        @Doc("May be empty in a country of one city, such as SG") @Limit(max = 100) @WhenAbsent("\"\"")
        String city,

        @Limit(min = 1, max = 200) String line1,
        @Limit(max = 200) @Nullable String line2,
        @Limit(max = 20) @Nullable String postalCode) {}
