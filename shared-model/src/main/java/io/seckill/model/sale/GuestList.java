package io.seckill.model.sale;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import java.util.List;

/** The customers who may enter a sale whose {@code access.guestList} is set. */
public record GuestList(
        @Doc("Email addresses, mobile numbers and shoppers' ids. They need have no account yet")
        @Limit(max = GuestList.MAX_GUESTS)
        List<String> guests) {
    public static final int MAX_GUESTS = 100_000;
}
