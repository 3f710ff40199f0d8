package io.seckill.model.defence;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

public record NewBan(
        @Doc("A shopper's id, an address (for IPv6, its whole /64) or a CIDR") @Limit(min = 1, max = 64)
        String target,

        @Limit(max = 255) @Nullable String reason,

        @Doc("How long it lasts; null for until it is lifted") @Limit(min = 1, max = NewBan.MAX_SECONDS) @Nullable
        Integer seconds) {

    public static final int MAX_SECONDS = 366 * 86_400;
}
