package io.seckill.model.live;

import io.seckill.model.Doc;

/** Requests, counted by how they were answered. */
public record Outcomes(
        @Doc("Purchases accepted with 202") long won,

        @Doc("Purchases that gave back an order already made")
        long repeated,

        @Doc("Every other success") long ok,
        long soldOut,

        @Doc("Any other 409: not open, paused, ended, limit reached")
        long refused,

        @Doc("Any other 4xx: a bad token, captcha, path or field")
        long invalid,

        @Doc("Rate-limited or banned") long limited,

        @Doc("503: shed, switched off, or a service is down")
        long unavailable,

        @Doc("500") long failed) {

    public long total() {
        return won + repeated + ok + soldOut + refused + invalid + limited + unavailable + failed;
    }
}
