package io.seckill.model.account;

public enum CodePurpose {
    SIGN_UP,
    PASSWORD_RESET,
    /** Also proves an address for a shopper who is signed in. */
    SIGN_IN
}
