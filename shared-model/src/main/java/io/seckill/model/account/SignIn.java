package io.seckill.model.account;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

/** A number with its password, or a number or an email address with the code that was sent there. */
public record SignIn(
        @Limit(min = 1, max = 40) @Nullable String phone,
        @Limit(min = 1, max = Password.MAX) @Nullable String password,
        @Nullable String email,
        @Doc("The answer to asking for a code") @Nullable String codeId,
        @Nullable String code) {

    public static SignIn withPassword(String phone, String password) {
        return new SignIn(phone, password, null, null, null);
    }

    public static SignIn withMailedCode(String email, String codeId, String code) {
        return new SignIn(null, null, email, codeId, code);
    }
}
