package io.seckill.model.account;

import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

/** A number or an email address, with the `sign_in` code that was sent there. */
public record ContactProof(
        @Limit(min = 1, max = 40) @Nullable String phone,
        @Nullable String email,
        String codeId,
        String code) {}
