package io.seckill.model.notice;

import io.seckill.model.Doc;

public record ReminderToken(
        @Doc("From the link in the mail") String token) {}
