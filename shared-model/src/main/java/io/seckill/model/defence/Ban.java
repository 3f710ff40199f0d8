package io.seckill.model.defence;

import io.seckill.model.Doc;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

public record Ban(
        String id,
        BanKind kind,
        @Doc("A shopper's id, an address or a CIDR") String target,
        @Nullable String reason,
        @Doc("Made after repeated violations, not by staff") boolean automatic,
        @Doc("The member of staff who made it") @Nullable String createdBy,
        Instant createdAt,
        @Doc("Null until it is lifted") @Nullable Instant expiresAt) {}
