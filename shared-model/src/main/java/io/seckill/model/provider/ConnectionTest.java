package io.seckill.model.provider;

import io.seckill.model.Doc;

/** What a call to the provider with the stored keys showed. */
public record ConnectionTest(
        Finding finding,

        @Doc("What is wrong, with the provider's own words; empty if nothing is")
        String detail) {
    public static final ConnectionTest PASSED = new ConnectionTest(Finding.WORKS, "");

    public enum Finding {
        WORKS,
        /** No answer, or the provider's own fault. */
        UNREACHABLE,
        /** The provider does not accept our key or our signature. */
        KEY_REFUSED,
        /** The provider's answer does not match the key that we were given to check it with. */
        ANSWER_UNVERIFIED,
        /** The keys are right, but the account may not do all that a shop needs. */
        NOT_PERMITTED
    }
}
