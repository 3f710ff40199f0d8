package io.seckill.model.account;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

public record OidcStatus(
        @Doc("To be registered with the provider") String redirectUri,

        @Doc("Null while there is none. Its secret is never shown") @Nullable
        OidcSetup provider) {}
