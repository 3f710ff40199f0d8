package io.seckill.model.account;

import io.seckill.model.Doc;

public record CodeSent(
        @Doc("Goes back with the code") String codeId,
        @Doc("Seconds that the code lasts") int expiresIn) {}
