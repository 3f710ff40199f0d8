package io.seckill.model.staff;

import io.seckill.model.Role;

/** The member of staff, or the API key, that is calling. */
public record Me(String id, String name, Role role, boolean apiKey) {}
