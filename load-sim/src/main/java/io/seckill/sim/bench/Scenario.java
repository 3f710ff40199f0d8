package io.seckill.sim.bench;

import java.util.List;

/** One kind of work to measure. A new scenario is one such class, and its line in {@link #all}. */
interface Scenario {
    /** The word on the command line. */
    String name();

    /** Whether its node serves HTTPS. */
    default boolean overTls() {
        return false;
    }

    /** Gets a rig of its own: fresh services and a node that has served nothing. Its books are audited afterwards. */
    List<Figure> measure(Rig rig) throws Exception;

    static List<Scenario> all() {
        return List.of(
                new RealCrowd(),
                new Handshake(),
                new Crowd(),
                new AllWin(),
                new OneClick(),
                new Read(),
                new Journey(),
                new SignIns(),
                new CodeSignIns(),
                new Cold(),
                new Lone(),
                new ManySales(),
                new BigLedger(),
                new Waiters(),
                new RealSale(),
                new Payments(),
                new Winners(),
                new Webhooks(),
                new DrawNotices(),
                new BigDraw(),
                new BigLobby(),
                new OpenPages(),
                new WalkAways(),
                new Backups(),
                new EveryRoute(),
                new Flood(),
                Overload.ofEntrants(),
                Overload.ofWinners());
    }
}
