package io.seckill.server.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.StoredSetting;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Encrypts the keys and passwords that the shop must store, so that a copy of the database alone does not give them away.
 * They are sealed with a random key, and that key with the shop's secret, so a new secret rewrites one row.
 */
public final class Vault {
    /** The sealed keys, in Base64. One that no secret opens is kept, in case its secret comes back. */
    record Stored(List<String> keys) {}

    private final List<SealingKey> secrets;
    private final StoredSetting<Stored> stored;

    /** Awaits. */
    public Vault(Settings settings, Revisions revisions) {
        secrets = settings.secrets().stream()
                .map(secret -> new SealingKey(SealingKey.derive(secret, "vault", SealingKey.BYTES)))
                .toList();
        stored = new StoredSetting<>(revisions, "vault", Stored.class, new Stored(List.of()));
        if (!isCurrent(stored.get())) {
            stored.change(now -> isCurrent(now) ? now : renewed(now));
        }
    }

    public String seal(String text) {
        return close(keys().findFirst().orElseThrow(), text.getBytes(UTF_8));
    }

    /** Empty if the secret was replaced without naming the previous one. Staff must then enter the value again. */
    public Optional<String> open(String sealed) {
        return open(keys(), sealed).map(bytes -> new String(bytes, UTF_8));
    }

    private Stream<SealingKey> keys() {
        return stored.get().keys.stream()
                .flatMap(key -> open(secrets.stream(), key).stream())
                .map(SealingKey::new);
    }

    private boolean isCurrent(Stored now) {
        return now.keys.stream()
                .anyMatch(key -> open(secrets.stream().limit(1), key).isPresent());
    }

    /** The old wrapping stays, for nodes that have not yet been given the new secret. */
    private Stored renewed(Stored now) {
        List<byte[]> known = now.keys.stream()
                .flatMap(key -> open(secrets.stream(), key).stream())
                .toList();
        byte[] fresh = new byte[SealingKey.BYTES];
        Secrets.RANDOM.nextBytes(fresh);
        Stream<String> added =
                (known.isEmpty() ? List.of(fresh) : known).stream().map(key -> close(secrets.getFirst(), key));
        return new Stored(Stream.concat(now.keys.stream(), added).toList());
    }

    private static String close(SealingKey key, byte[] plain) {
        return Base64.getEncoder().encodeToString(key.close(plain));
    }

    private static Optional<byte[]> open(Stream<SealingKey> keys, String sealed) {
        byte[] bytes = Base64.getDecoder().decode(sealed);
        return keys.flatMap(key -> key.open(bytes).stream()).findFirst();
    }
}
