package io.seckill.server.partner;

import io.seckill.model.ErrorCode;
import io.seckill.model.webhook.SigningSecret;
import io.seckill.server.platform.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * A signing secret, and those that it replaced, which hold a while longer. There can be several, so that a replacement
 * which is repeated does not end the secret that the other side still has.
 */
public record Keyring(String secret, List<Old> old) {
    private static final int MAX_OLD = 5;

    public record Old(String secret, long untilMillis) {
        @Override
        public String toString() {
            return "a secret until " + Instant.ofEpochMilli(untilMillis);
        }
    }

    /** No earlier secret outlasts the overlap, and none gains time by it. */
    Keyring replaced(long nowMillis, int overlapSeconds) {
        long untilMillis = nowMillis + overlapSeconds * 1000L;
        List<Old> kept = Stream.concat(Stream.of(new Old(secret, untilMillis)), old.stream())
                .map(each -> new Old(each.secret, Math.min(each.untilMillis, untilMillis)))
                .filter(each -> each.untilMillis > nowMillis)
                .toList();
        if (kept.size() > MAX_OLD) {
            throw new Refusal(
                    ErrorCode.WRONG_STATE, MAX_OLD + " old secrets still hold; end them, or replace with no overlap");
        }
        return new Keyring(Signatures.newSecret(), kept);
    }

    Keyring withoutOld() {
        return new Keyring(secret, List.of());
    }

    /** Under each secret that holds now. */
    public Signatures signatures(long nowMillis) {
        return new Signatures(
                Stream.concat(Stream.of(secret), holding(nowMillis).map(Old::secret))
                        .toArray(String[]::new));
    }

    SigningSecret show(long nowMillis) {
        return new SigningSecret(
                secret,
                holding(nowMillis)
                        .map(each -> Instant.ofEpochMilli(each.untilMillis))
                        .max(Instant::compareTo)
                        .orElse(null));
    }

    private Stream<Old> holding(long nowMillis) {
        return old.stream().filter(each -> each.untilMillis > nowMillis);
    }

    @Override
    public String toString() {
        return "a secret, and " + old;
    }
}
