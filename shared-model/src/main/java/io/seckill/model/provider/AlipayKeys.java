package io.seckill.model.provider;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

/** Give either {@code alipayPublicKey} or the three certificates, as the application is set up at Alipay. */
public record AlipayKeys(
        @Doc("Test is Alipay's sandbox") ProviderMode mode,
        String appId,

        @Doc("The merchant's id (PID), which starts with 2088")
        String sellerId,

        @Doc("The application's RSA key: PKCS #8, as PEM or bare Base64") @Limit(min = 1, max = 8000)
        String privateKey,

        @Doc("Alipay's public key, not the application's") @Limit(min = 1, max = 2000) @Nullable
        String alipayPublicKey,

        @Doc("appCertPublicKey_*.crt") @Limit(min = 1, max = 8000) @Nullable
        String appCertificate,

        @Doc("alipayCertPublicKey_RSA2.crt") @Limit(min = 1, max = 12_000) @Nullable
        String alipayCertificate,

        @Doc("alipayRootCert.crt") @Limit(min = 1, max = 16_000) @Nullable
        String rootCertificate,

        @Doc("What Alipay allows the account; 50 by default") @Limit(min = 2, max = 10_000) @Nullable
        Integer callsPerSecond) {
    @Override
    public String toString() {
        return "AlipayKeys[hidden]";
    }
}
