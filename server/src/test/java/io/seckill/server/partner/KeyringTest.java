package io.seckill.server.partner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.server.platform.Refusal;
import io.vertx.core.MultiMap;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class KeyringTest {
    private final Keyring first = new Keyring(Signatures.newSecret(), List.of());

    private static boolean believes(Keyring keys, long atMillis, Keyring signer) {
        MultiMap headers =
                MultiMap.caseInsensitiveMultiMap().addAll(new Signatures(signer.secret()).headers("msg_1", "{}"));
        try {
            keys.signatures(atMillis).verify(headers, "{}".getBytes(UTF_8));
            return true;
        } catch (Refusal refused) {
            return false;
        }
    }

    @Test
    void anOldSecretHoldsUntilTheStatedTime() {
        Keyring second = first.replaced(1000, 60);

        assertThat(second.show(1000).oldValidUntil()).isEqualTo(Instant.ofEpochMilli(61_000));
        assertThat(believes(second, 60_999, first)).isTrue();
        assertThat(believes(second, 61_000, first)).isFalse();
        assertThat(believes(second, 61_000, second)).isTrue();
        assertThat(second.show(61_000).oldValidUntil()).isNull();
    }

    @Test
    void anotherReplacementCanShortenAnOldSecretsTimeAndNeverLengthensIt() {
        Keyring second = first.replaced(0, 60);

        assertThat(believes(second.replaced(1000, 600), 59_999, first)).isTrue();
        assertThat(believes(second.replaced(1000, 600), 60_000, first)).isFalse();
        assertThat(second.replaced(1000, 0).old()).isEmpty();
    }

    @Test
    void aSixthOldSecretIsRefusedRatherThanOneEndedEarly() {
        Keyring keys = first;
        for (int i = 0; i < 5; i++) {
            keys = keys.replaced(0, 60);
        }
        Keyring full = keys;

        assertThatThrownBy(() -> full.replaced(0, 60)).isInstanceOf(Refusal.class);
        assertThat(full.replaced(0, 0).old()).isEmpty();
        assertThat(full.replaced(60_000, 60).old()).hasSize(1);
    }
}
