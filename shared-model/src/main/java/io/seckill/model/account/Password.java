package io.seckill.model.account;

/** The length of a password that is being set, in characters. */
public final class Password {
    public static final int MIN = 8;
    public static final int MAX = 256;

    private Password() {}
}
