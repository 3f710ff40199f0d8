package io.seckill.sim.crowd;

/** A kind of request. */
public enum Step {
    PAGE("load the page"),
    SIGN_IN("sign in"),
    READ("read the sale"),
    CAPTCHA("captcha"),
    PATH("path"),
    BUY("buy"),
    GUESS("guess a path"),
    LINE("read the line"),
    RESULT("wait for the result"),
    CLAIM("claim"),
    PAY("pay");

    private final String title;

    Step(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** Whether it belongs to the rush, which QPS and latency describe, and not to the wait before the opening. */
    public boolean inRush() {
        return this != PAGE && this != SIGN_IN;
    }
}
