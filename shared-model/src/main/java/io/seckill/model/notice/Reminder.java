package io.seckill.model.notice;

import io.seckill.model.Doc;

public record Reminder(
        @Doc("Whether the shopper has asked for one") boolean wanted,

        @Doc("Whether the shop has a way to tell this shopper")
        boolean reachable) {}
