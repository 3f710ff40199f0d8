package io.seckill.model.account;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

/** The shop as a client of an OpenID Connect provider. */
public record OidcSetup(
        @Doc("What shoppers know the provider as") @Limit(min = 1, max = 60)
        String name,

        @Doc("Its URL, without /.well-known/openid-configuration")
        String issuer,

        String clientId,

        @Doc("Left out, the stored one stays, provided that the issuer and the client id do")
        @Limit(min = 1, max = 1024)
        @Nullable
        String clientSecret) {}
