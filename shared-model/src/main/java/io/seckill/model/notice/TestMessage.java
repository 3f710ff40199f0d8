package io.seckill.model.notice;

import io.seckill.model.Doc;

public record TestMessage(
        Channel channel,

        @Doc("An email address, or a number with + and its country")
        String to) {}
