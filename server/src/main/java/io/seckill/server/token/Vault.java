package io.seckill.server.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.StoredSetting;
import java.util.Base64;
import java.util.HexFormat;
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
        return close(keys().toList().getLast(), text.getBytes(UTF_8));
    }

    /** Empty if the secret was replaced without naming the previous one. Staff must then enter the value again. */
    public Optional<String> open(String sealed) {
        return open(keys(), sealed).map(bytes -> new String(bytes, UTF_8));
    }

    private Stream<SealingKey> keys() {
        return opened(stored.get(), secrets).stream()
                .map(key -> new SealingKey(HexFormat.of().parseHex(key)));
    }

    /** The keys that these secrets open, oldest first, in hexadecimal so that they can be compared. */
    private static List<String> opened(Stored now, List<SealingKey> by) {
        return now.keys.stream()
                .flatMap(key -> open(by.stream(), key).stream())
                .map(HexFormat.of()::formatHex)
                .distinct()
                .toList();
    }

    /** Whether the present secret alone opens all that this node can. */
    private boolean isCurrent(Stored now) {
        List<String> own = opened(now, secrets.subList(0, 1));
        return !own.isEmpty() && own.containsAll(opened(now, secrets));
    }

    /**
     * The old wrapping stays, for nodes that have not yet been given the new secret. A new key is added, so that an old
     * secret that has leaked opens nothing that is stored from now on.
     */
    private Stored renewed(Stored now) {
        byte[] fresh = new byte[SealingKey.BYTES];
        Secrets.RANDOM.nextBytes(fresh);
        Stream<String> added = Stream.concat(
                        opened(now, secrets).stream().map(HexFormat.of()::parseHex), Stream.of(fresh))
                .map(key -> close(secrets.getFirst(), key));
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
