package io.seckill.model.captcha;

import io.seckill.model.Doc;

/** An ALTCHA v1 challenge. */
public record ProofOfWork(
        String algorithm,

        @Doc("The SHA-256, in hexadecimal, of the salt followed by the number to find")
        String challenge,

        int maxnumber,
        String salt,
        String signature) {}
