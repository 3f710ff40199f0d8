package io.seckill.model.provider;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

/** Without {@code publicKey}, WeChat Pay's platform certificates are fetched, and followed as they rotate. */
public record WeChatKeys(
        String merchantId,

        @Doc("The application that is bound to the merchant")
        String appId,

        @Doc("The serial number of the merchant's API certificate")
        String certificateSerial,

        @Doc("apiclient_key.pem") @Limit(min = 1, max = 8000)
        String privateKey,

        @Doc("32 characters") String apiV3Key,
        @Doc("PUB_KEY_ID_...") @Nullable String publicKeyId,

        @Doc("WeChat Pay's public key, pub_key.pem") @Limit(min = 1, max = 2000) @Nullable
        String publicKey,

        @Doc("The official account's AppSecret. With it, shoppers can pay inside WeChat") @Nullable
        String appSecret,

        @Doc("Whether the merchant may take H5 payments, from a phone's browser; false by default") @Nullable
        Boolean h5,

        @Doc("What WeChat Pay allows the account; 50 by default") @Limit(min = 2, max = 10_000) @Nullable
        Integer callsPerSecond) {
    @Override
    public String toString() {
        return "WeChatKeys[hidden]";
    }
}
