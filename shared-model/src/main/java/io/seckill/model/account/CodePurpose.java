package io.seckill.model.account;

public enum CodePurpose {
    SIGN_UP,
    PASSWORD_RESET
}
