package io.seckill.server.captcha;

/** How many numbers a proof of work may have to try, which rises with the rate at which a node is asked for them. */
final class Difficulty {
    static final int EASIEST = 50_000;
    static final int HARDEST = 500_000;

    /** Each request in a second adds this many, so that 2,250 a second make it the hardest. */
    private static final int STEP = 200;

    private long second;
    private int thisSecond;
    private int lastSecond;

    /** Counts one request. */
    synchronized int next(long nowMillis) {
        long now = nowMillis / 1000;
        if (now != second) {
            lastSecond = Math.abs(now - second) == 1 ? thisSecond : 0;
            thisSecond = 0;
            second = now;
        }
        return (int) Math.min(HARDEST, EASIEST + (long) STEP * Math.max(thisSecond++, lastSecond));
    }
}
