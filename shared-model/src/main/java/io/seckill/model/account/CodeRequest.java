package io.seckill.model.account;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

/** It names either a number or an email address. */
public record CodeRequest(
        @Limit(min = 1, max = 40) @Nullable String phone,
        @Doc("Only to sign in") @Nullable String email,
        CodePurpose purpose,

        @Doc("Of the message, and of an account that the code creates. By default it follows Accept-Language") @Nullable
        Language language,

        @Doc("After `work_required`: ALTCHA's base64 payload for a challenge from /api/proof-of-work")
        @Limit(min = 1, max = 1024)
        @Nullable
        String work) {

    public static CodeRequest bySms(String phone, CodePurpose purpose) {
        return new CodeRequest(phone, null, purpose, null, null);
    }

    public static CodeRequest byMail(String email) {
        return new CodeRequest(null, email, CodePurpose.SIGN_IN, null, null);
    }
}
