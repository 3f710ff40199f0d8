package io.seckill.model.account;

import io.seckill.model.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record SignInOptions(
        SignUpMode signUp,
        boolean passwordReset,

        @Doc("The country in which a number without a + is read; null where every number needs its +") @Nullable
        String phoneRegion,

        @Doc("Whether tokens of the merchant's identity provider are exchanged")
        boolean sso,

        @Doc("Where a browser goes to get such a token") @Nullable
        String ssoSignInUrl,

        @Doc("Whether codes are sent by mail") boolean emailCodes,
        @Doc("The countries to which codes are sent by SMS") List<String> smsCountries,

        @Doc("What to call the OpenID Connect provider; null if there is none") @Nullable
        String oidcName) {}
