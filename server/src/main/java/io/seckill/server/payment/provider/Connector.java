package io.seckill.server.payment.provider;

import io.seckill.model.provider.ProviderName;

/** Makes a provider from the keys that a merchant enters. */
public interface Connector<K extends Record> {
    ProviderName name();

    Class<K> keysType();

    /** Checks the keys, and gives {@link Provider#account}. Throws a refusal that names the field at fault. Awaits. */
    String identify(K keys);

    /** For keys that {@link #identify} has accepted. It makes no call. */
    Provider connect(K keys, String account);

    /** Whether the keys alone show one account, where {@link #identify} may not always give it the same name. */
    default boolean sameAccount(K one, K other) {
        return false;
    }
}
