package io.seckill.model.defence;

/** What event-loop lag makes a node turn away. Each step includes those before it. */
public enum Shedding {
    NOTHING,
    REHEARSALS,
    BROWSING,
    /** Signing in, the captcha and the path. */
    ENTRANTS
}
