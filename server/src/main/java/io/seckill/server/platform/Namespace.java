package io.seckill.server.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.LoggerFactory;

/** The prefix of a shop's Redis keys and queues. It follows from the ledger, so that shops can share those services. */
public record Namespace(String ledger, Optional<String> inherited) {
    static final String SETTING = "SECKILL_NAMESPACE";

    private static final String CLAIM =
            "#!lua flags=allow-oom\n" + "return redis.call('SET', KEYS[1], ARGV[1], 'NX', 'GET') or ARGV[1]";

    /** The first node to start gives the ledger its identity. Awaits. */
    public static Namespace of(Database database) {
        return database.call(sql -> {
            if (stored(sql, "identity").isEmpty()) {
                sql.update(
                        "INSERT IGNORE INTO settings VALUES ('identity', ?)",
                        UUID.randomUUID().toString());
            }
            // With the database's name, so that a copy beside the original is another shop.
            String identity = stored(sql, "identity").orElseThrow()
                    + sql.first("SELECT DATABASE()", row -> row.getString(1)).orElseThrow();
            String ledger = UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString();
            return new Namespace(ledger.substring(ledger.lastIndexOf('-') + 1), stored(sql, "namespace"));
        });
    }

    private static Optional<String> stored(Sql sql, String name) {
        return sql.first("SELECT content FROM settings WHERE name = ?", row -> row.getString(1), name);
    }

    /** The same settings, with the ledger's namespace unless they name one. */
    public Settings settle(Settings settings) {
        return settings.with(
                SETTING, settings.optional(SETTING).or(() -> inherited).orElse("seckill-" + ledger));
    }

    /** A namespace that was chosen, or kept from an earlier release, may be another shop's too. Awaits. */
    public void claim(RedisServer redis) {
        String key = redis.key("ledger");
        String owner =
                redis.askOnce(Request.cmd(Command.EVAL, CLAIM, 1, key, ledger)).toString();
        if (!owner.equals(ledger)) {
            throw new SettingsException(
                    SETTING,
                    "another shop's database uses the keys " + redis.key("*") + " in this Redis. Give this shop a"
                            + " namespace of its own or, if the other is gone, delete its queues and all those keys, last of all "
                            + key);
        }
        LoggerFactory.getLogger(Namespace.class).info("This shop's keys are {}", redis.key("*"));
    }
}
