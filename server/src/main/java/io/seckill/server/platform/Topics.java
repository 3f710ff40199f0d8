package io.seckill.server.platform;

import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Writes to a small table of which every node keeps a copy. The topic's revision is locked first, so its writers take
 * turns and each reads what the last one wrote. This node has reloaded on return; the others follow within a second.
 */
public final class Topics {
    private Topics() {}

    public static <T> T transaction(Platform platform, String topic, Function<Sql, T> work) {
        T result = platform.database().transaction(sql -> {
            Revisions.raise(sql, topic);
            return work.apply(sql);
        });
        platform.revisions().refresh();
        return result;
    }

    /** A {@link #transaction} with no result. */
    public static void change(Platform platform, String topic, Consumer<Sql> change) {
        transaction(platform, topic, sql -> {
            change.accept(sql);
            return true;
        });
    }
}
