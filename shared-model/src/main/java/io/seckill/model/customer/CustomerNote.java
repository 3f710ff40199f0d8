package io.seckill.model.customer;

import io.seckill.model.Doc;
import io.seckill.model.Limit;

public record CustomerNote(
        @Doc("Empty removes it") @Limit(max = CustomerNote.MAX_LENGTH)
        String text) {

    public static final int MAX_LENGTH = 2000;
}
