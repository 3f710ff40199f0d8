package io.seckill.model.staff;

import io.seckill.model.Doc;
import io.seckill.model.Role;
import java.time.Instant;

public record StaffMember(
        String id,
        String username,
        Role role,
        Instant createdAt,
        @Doc("Whether they have an authenticator") boolean secondFactor) {}
