package io.seckill.model.account;

import io.seckill.model.Doc;

public record RehearsalSignIn(
        @Doc("The rehearsal's sale id") String password) {}
