package io.seckill.server.token;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.Json;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Rig;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.platform.Settings;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class VaultTest {
    private static final String VALUE = "sk_live_密钥 of the shop";

    private final TestNode node = TestNode.shared();
    private final String first = Secrets.next();
    private final String second = Secrets.next();
    private Rig rig;

    @BeforeEach
    void connect(Vertx vertx) {
        rig = new Rig(vertx, node);
    }

    /** As a node that starts with these secrets has it. */
    private Vault vault(String secret, String previous) {
        Map<String, String> environment = new HashMap<>(node.environment());
        environment.putAll(Map.of("SECKILL_SECRET", secret, "SECKILL_PREVIOUS_SECRET", previous));
        return new Vault(Settings.from(environment), rig.deployRevisions());
    }

    @Test
    void nothingInTheDatabaseOpensAValueWithoutTheSecret() {
        Vault vault = vault(first, "");
        String sealed = vault.seal(VALUE);
        byte[] bytes = Base64.getDecoder().decode(sealed);

        assertThat(vault.open(sealed)).contains(VALUE);
        assertThat(new String(bytes, UTF_8)).doesNotContain("sk_live");
        assertThat(vault.seal(VALUE)).isNotEqualTo(sealed);
        String row = node.database()
                .list("SELECT content FROM settings WHERE name = 'vault'", found -> found.getString(1))
                .getFirst();
        assertThat(Json.read(row, Vault.Stored.class).keys()).isNotEmpty().allSatisfy(key -> {
            byte[] stored = Base64.getDecoder().decode(key);
            for (int from = 0; from + SealingKey.BYTES <= stored.length; from++) {
                assertThat(new SealingKey(Arrays.copyOfRange(stored, from, from + SealingKey.BYTES)).open(bytes))
                        .isEmpty();
            }
        });
        assertThat(vault(second, "").open(sealed)).isEmpty();
    }

    @Test
    void valuesOutliveASecretThatWasNamedOnceAndTheOldSecretOpensNoNewOne() {
        String old = vault(first, "").seal(VALUE);
        Vault waiting = vault(first, second);

        String recent = vault(second, first).seal(VALUE);

        Eventually.holds(() -> assertThat(waiting.open(recent)).contains(VALUE));
        Vault after = vault(second, "");
        assertThat(after.open(old)).contains(VALUE);
        assertThat(after.open(recent)).contains(VALUE);
        assertThat(vault(first, "").open(recent)).isEmpty();
    }

    @Test
    void aForgottenSecretCanBeNamedLater() {
        String old = vault(first, "").seal(VALUE);
        String meanwhile = vault(second, "").seal(VALUE);

        vault(second, first);

        Vault after = vault(second, "");
        assertThat(after.open(old)).contains(VALUE);
        assertThat(after.open(meanwhile)).contains(VALUE);
    }
}
