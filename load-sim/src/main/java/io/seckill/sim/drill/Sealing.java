package io.seckill.sim.drill;

import io.seckill.db.local.Service;
import java.time.Duration;
import java.util.stream.IntStream;

/** The faults that meet a fair start. Each outlasts the time to claim, so a turn whose clock ran on would be missed. */
final class Sealing {
    private static final Duration OUTAGE = Duration.ofSeconds(Lobby.CLAIM_SECONDS + 2);

    enum When {
        BEFORE,
        AT,
        AFTER
    }

    private Sealing() {}

    /** Before and after, the worker lives on: it seals, gives turns and sweeps while no shopper can reach the shop. */
    static void loseNodes(Round round, When when) throws Exception {
        Lobby lobby = round.openLobby();
        int lost = when == When.AT ? Stage.WORKER + 1 : Stage.API_NODES;
        lobby.start(when, () -> IntStream.range(0, lost).forEach(round.stage()::kill));
        Thread.sleep(OUTAGE);
        round.stage().startFirst(lost);
        round.expectSelling();
        lobby.seeThrough();
    }

    static void loseRedis(Round round, When when) throws Exception {
        Lobby lobby = round.openLobby();
        lobby.start(when, () -> round.stage().services().kill(Service.REDIS));
        Injections.empty(round.stage().dataOf(Service.REDIS).resolve("appendonlydir"));
        Thread.sleep(OUTAGE);
        round.stage().services().start(Service.REDIS);
        round.expectSelling();
        lobby.seeThrough();
    }
}
