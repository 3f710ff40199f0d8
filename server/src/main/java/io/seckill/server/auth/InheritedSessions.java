package io.seckill.server.auth;

import io.seckill.server.auth.SessionTable.Entry;
import io.seckill.server.auth.SessionTable.SessionKey;
import io.seckill.server.platform.Redis;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import java.util.Optional;

/** The sessions that release 0.1.0 left in Redis. Each moves to MySQL when it is next renewed. */
record InheritedSessions(Redis redis, boolean staff) {
    /** A session is a field of its account: "hash:previous hash:second of the last renewal". */
    Future<Optional<Entry>> find(SessionKey key) {
        return redis.call(Command.HGET, account(key), Long.toHexString(key.id()))
                .map(reply -> Optional.ofNullable(reply)
                        .map(stored -> stored.toString().split(":", -1))
                        .map(parts -> new Entry(
                                key, parts[0], parts[1].isEmpty() ? null : parts[1], Long.parseLong(parts[2]) * 1000)));
    }

    /** Nobody need wait for it, since a row in MySQL hides what Redis has. */
    void forget(SessionKey key) {
        redis.call(Command.HDEL, account(key), Long.toHexString(key.id()));
    }

    private String account(SessionKey key) {
        return redis.key("{sessions}:" + (staff ? "m:" : "u:") + Long.toHexString(key.accountId()));
    }
}
