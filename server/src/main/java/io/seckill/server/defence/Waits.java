package io.seckill.server.defence;

import io.seckill.model.defence.DefenceSettings;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Counts the waits, streams and downloads that each client has open. */
final class Waits {
    /** Many people may share an address. */
    private static final int ADDRESS_FACTOR = 10;

    private final Map<Long, Integer> open = new ConcurrentHashMap<>();
    private final Supplier<DefenceSettings> settings;

    Waits(Supplier<DefenceSettings> settings) {
        this.settings = settings;
    }

    /** Counts the call until it is finished, and says whether it is within its client's share. */
    boolean admit(Call call) {
        Caller caller = call.caller();
        Long key = caller == null ? call.client().groupKey() : Clients.key(caller);
        int share = settings.get().maxWaitsPerClient();
        if (caller == null) {
            share *= ADDRESS_FACTOR * (call.mayBeProxy() ? Call.PROXY_FACTOR : 1);
        }
        call.whenFinished(() -> open.computeIfPresent(key, (client, count) -> count == 1 ? null : count - 1));
        return open.merge(key, 1, Integer::sum) <= share;
    }
}
