package io.seckill.model.notice;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

public record SmsGateway(
        @Limit(min = 1, max = 2000) String url,

        @Doc("`whsec_` and 24 to 64 bytes in base64. Never shown. Left out, it stays as it is") @Nullable
        String secret) {
    @Override
    public String toString() {
        return "an SMS gateway";
    }
}
