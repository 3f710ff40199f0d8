package io.seckill.server.payment.stripe;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.provider.ProviderMode;
import io.seckill.model.provider.ProviderName;
import io.seckill.model.provider.StripeKeys;
import io.seckill.server.payment.provider.Connector;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Wire;
import io.seckill.server.platform.Refusal;
import io.seckill.server.token.Secrets;
import java.time.InstantSource;
import java.util.Optional;

/** A base URL replaces Stripe's host. */
public record StripeConnector(Wire wire, Optional<String> baseUrl, InstantSource clock)
        implements Connector<StripeKeys> {
    private static final int CALLS_PER_SECOND = 25;

    @Override
    public ProviderName name() {
        return ProviderName.STRIPE;
    }

    @Override
    public Class<StripeKeys> keysType() {
        return StripeKeys.class;
    }

    /** A restricted key may not read its account, and Stripe may be down. The key's hash then stands for the account. */
    @Override
    public String identify(StripeKeys keys) {
        String key = keys.secretKey().strip();
        if (!key.matches("[sr]k_(test|live)_[\\w-]+")) {
            throw Refusal.badField(
                    "secretKey",
                    key.startsWith("pk_")
                            ? "is the publishable key; enter the secret key, which starts with sk_"
                            : "must start with sk_test_, sk_live_, rk_test_ or rk_live_, and have no spaces");
        }
        if (!keys.webhookSecret().strip().matches("whsec_\\S+")) {
            throw Refusal.badField("webhookSecret", "must be the endpoint's signing secret, which starts with whsec_");
        }
        return api(key).call(client -> client.v1().accounts().retrieveCurrent().getId(), error -> {
                    if (error.getStatusCode() == 401) {
                        throw Refusal.badField("secretKey", "is not accepted. " + StripeApi.reason(error));
                    }
                    return StripeApi.refusal(error);
                })
                .orElse(_ -> "key_" + Long.toHexString(Secrets.shortHash(key)));
    }

    @Override
    public boolean sameAccount(StripeKeys one, StripeKeys other) {
        return one.secretKey().strip().equals(other.secretKey().strip());
    }

    @Override
    public Provider connect(StripeKeys keys, String account) {
        String key = keys.secretKey().strip();
        ProviderMode mode = key.startsWith("k_live_", 1) ? ProviderMode.LIVE : ProviderMode.TEST;
        return new StripeProvider(
                api(key),
                new StripeNotices(new StripeSignature(keys.webhookSecret().strip(), clock), account, mode),
                account,
                mode,
                requireNonNullElse(keys.callsPerSecond(), CALLS_PER_SECOND),
                clock);
    }

    private StripeApi api(String key) {
        return new StripeApi(wire, baseUrl.orElse("https://api.stripe.com"), key);
    }
}
