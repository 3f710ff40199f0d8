package io.seckill.server.defence;

import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Sql;
import java.util.function.Consumer;

/** Writes to a table of which every node keeps a copy. */
final class Topics {
    private Topics() {}

    /** This node has reloaded by the time it returns; the others follow within a second. */
    static void change(Platform platform, String topic, Consumer<Sql> change) {
        platform.database().write(sql -> {
            change.accept(sql);
            Revisions.raise(sql, topic);
        });
        platform.revisions().refresh();
    }
}
