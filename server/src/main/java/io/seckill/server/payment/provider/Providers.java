package io.seckill.server.payment.provider;

import io.seckill.model.Json;
import io.seckill.model.provider.ProviderMode;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.StoredSetting;
import io.seckill.server.token.Vault;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The providers that the shop has set up. Their keys are stored encrypted, and are current on every node. */
public final class Providers {
    /** Whether a provider has attempts or refunds open, which need its present account and mode. Awaits. */
    public interface InUse {
        boolean test(ProviderName name);
    }

    record Entry(String account, ProviderMode mode, String sealedKeys) {}

    record Stored(Map<ProviderName, Entry> entries) {
        Stored with(ProviderName name, @Nullable Entry entry) {
            Map<ProviderName, Entry> changed = new HashMap<>(entries);
            changed.compute(name, (_, _) -> entry);
            return new Stored(changed);
        }
    }

    private record Connected(Entry entry, Provider provider) {}

    private final List<Connector<?>> connectors;
    private final Vault vault;
    private final StoredSetting<Stored> stored;
    private final Map<ProviderName, Connected> connected = new ConcurrentHashMap<>();

    /** Awaits. */
    public Providers(Revisions revisions, Vault vault, List<Connector<?>> connectors) {
        this.vault = vault;
        this.connectors = connectors;
        stored = new StoredSetting<>(revisions, "paymentProviders", Stored.class, new Stored(Map.of()));
    }

    /** Where a provider sends its notices, after the shop's public URL. */
    public static String noticePath(ProviderName name) {
        return "/api/payment-notices/" + Json.name(name);
    }

    /** From memory, on any thread. */
    public Optional<Provider> get(ProviderName name) {
        Entry entry = stored.get().entries.get(name);
        if (entry == null) {
            return Optional.empty();
        }
        Connected known = connected.get(name);
        if (known != null && known.entry.equals(entry)) {
            return Optional.of(known.provider);
        }
        Optional<Provider> made = connectors.stream()
                .filter(connector -> connector.name() == name)
                .findFirst()
                .flatMap(connector -> connect(connector, entry));
        made.ifPresent(provider -> connected.put(name, new Connected(entry, provider)));
        return made;
    }

    /** From memory, on any thread. */
    public List<Provider> all() {
        return connectors.stream()
                .flatMap(connector -> get(connector.name()).stream())
                .toList();
    }

    private <K extends Record> Optional<Provider> connect(Connector<K> connector, Entry entry) {
        return vault.open(entry.sealedKeys)
                .map(json -> connector.connect(Json.read(json, connector.keysType()), entry.account));
    }
}
