package io.seckill.model.staff;

import io.seckill.model.Doc;
import io.seckill.model.Role;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

public record ApiKey(
        String id,
        String name,
        Role role,
        Instant createdAt,

        @Doc("The bearer token, shown only when the key is created") @Nullable
        String secret) {}
