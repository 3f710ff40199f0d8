package io.seckill.model.zone;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.WhenAbsent;
import java.util.List;

/** A country or, with regions or postal codes, the part of it that matches any one of them. */
public record Area(
        @Doc("ISO 3166, such as DE") @Limit(min = 2, max = 2)
        String country,

        @Doc("Provinces or states, in each spelling that shoppers use, such as Hawaii and HI")
        @Limit(max = 200)
        @WhenAbsent("[]")
        List<String> regions,

        @Doc("How postal codes begin, such as BT") @Limit(max = 500) @WhenAbsent("[]")
        List<String> postalCodes) {

    public static Area of(String country) {
        return new Area(country, List.of(), List.of());
    }
}
