package io.seckill.model.account;

public enum SignUpMode {
    OPEN,
    /** With a code that is sent to the number. */
    VERIFIED,
    CLOSED
}
