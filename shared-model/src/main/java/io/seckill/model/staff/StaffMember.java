package io.seckill.model.staff;

import io.seckill.model.Role;
import java.time.Instant;

public record StaffMember(String id, String username, Role role, Instant createdAt) {}
