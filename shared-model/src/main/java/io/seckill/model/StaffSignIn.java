package io.seckill.model;

public record StaffSignIn(
        String username, @Limit(min = 1, max = 256) String password) {}
