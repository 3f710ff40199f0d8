package io.seckill.server.payment.provider;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.provider.ProviderMode;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.platform.Refusal;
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

    /** Those that are set up, with keys that no secret of this node opens. */
    public List<ProviderName> unreadable() {
        return stored.get().entries.keySet().stream()
                .filter(name -> get(name).isEmpty())
                .toList();
    }

    List<Connector<?>> connectors() {
        return connectors;
    }

    Optional<Entry> entry(ProviderName name) {
        return Optional.ofNullable(stored.get().entries.get(name));
    }

    /** Awaits. */
    <K extends Record> void set(Connector<K> connector, K keys, InUse inUse) {
        String named = connector.identify(keys);
        String account = entry(connector.name())
                .filter(old -> keys(connector, old)
                        .filter(oldKeys -> connector.sameAccount(oldKeys, keys))
                        .isPresent())
                .map(Entry::account)
                .orElse(named);
        replace(
                connector.name(),
                new Entry(account, connector.connect(keys, account).mode(), vault.seal(Json.text(keys))),
                inUse);
    }

    /** Awaits. */
    void remove(ProviderName name, InUse inUse) {
        replace(name, null, inUse);
    }

    private void replace(ProviderName name, @Nullable Entry next, InUse inUse) {
        stored.change(now -> {
            Entry old = now.entries.get(name);
            boolean moves = old != null && (next == null || !next.account.equals(old.account) || next.mode != old.mode);
            if (moves && inUse.test(name)) {
                throw new Refusal(
                        ErrorCode.WRONG_STATE,
                        "Payments or refunds are still open at " + name.title()
                                + ". Until they end, its keys can only be replaced by others of the same account and mode");
            }
            return now.with(name, next);
        });
    }

    private <K extends Record> Optional<Provider> connect(Connector<K> connector, Entry entry) {
        return keys(connector, entry).map(keys -> connector.connect(keys, entry.account));
    }

    private <K extends Record> Optional<K> keys(Connector<K> connector, Entry entry) {
        return vault.open(entry.sealedKeys).map(json -> Json.read(json, connector.keysType()));
    }
}
