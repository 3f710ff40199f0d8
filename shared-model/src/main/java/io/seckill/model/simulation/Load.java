package io.seckill.model.simulation;

import io.seckill.model.sale.CaptchaKind;

/**
 * A crowd and the stock that it comes for.
 *
 * @param rounds how often each shopper calls where they take turns; in {@code shopping}, how often they read the sale
 * @param connections how many shoppers are at work at a time, where they take turns
 * @param seconds the time over which {@code arrival} spreads the crowd
 * @param signInPercent shoppers who sign in with a password just before the opening
 * @param payPercent winners who pay; the others let their holds lapse
 * @param walkAwayPercent people who enter a fair start and never look at it again
 */
public record Load(
        Scenario scenario,
        int shoppers,
        int stock,
        int rounds,
        int connections,
        Arrival arrival,
        int seconds,
        CaptchaKind captcha,
        int signInPercent,
        int payPercent,
        int walkAwayPercent) {

    public Load resized(int newShoppers, int newStock) {
        return new Load(
                scenario,
                newShoppers,
                newStock,
                rounds,
                Math.min(connections, newShoppers),
                arrival,
                seconds,
                captcha,
                signInPercent,
                payPercent,
                walkAwayPercent);
    }

    public Load lasting(int newSeconds) {
        return new Load(
                scenario,
                shoppers,
                stock,
                rounds,
                connections,
                arrival,
                newSeconds,
                captcha,
                signInPercent,
                payPercent,
                walkAwayPercent);
    }
}
