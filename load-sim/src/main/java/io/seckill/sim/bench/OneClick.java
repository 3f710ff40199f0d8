package io.seckill.sim.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** {@link AllWin} as the storefront buys, with a key and the price seen, each run beside the same without them. */
final class OneClick implements Scenario {
    /** That of every rehearsal. */
    private static final long PRICE_MINOR = 100;

    @Override
    public String name() {
        return "one-click";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        int seconds = rig.options().seconds;
        AllWin.warmUp(rig);
        run(rig, "warm-up", rig.options().warmUpSeconds);
        List<Commits> keyed = new ArrayList<>();
        List<Commits> plain = new ArrayList<>();
        for (int run = 0; run < rig.options().runs; run++) {
            keyed.add(run(rig, "keyed", seconds));
            plain.add(AllWin.run(rig, "plain", seconds));
        }
        return List.of(Figure.atLeast(
                0.85,
                "orders/s",
                Figure.median(keyed, Commits::perSecond),
                "all-win",
                Figure.median(plain, Commits::perSecond)));
    }

    private static Commits run(Rig rig, String label, int seconds) throws Exception {
        try (Requests requests = AllWin.requests(rig, seconds, OneClick::buy)) {
            return Commits.measure(rig, label, requests, seconds);
        }
    }

    private static String buy(Shopper shopper) {
        return shopper.request("POST", "/buy/" + shopper.path() + "?quantity=1&priceMinor=" + PRICE_MINOR, "")
                .replace("\r\nHost:", "\r\nIdempotency-Key: " + UUID.randomUUID() + "\r\nHost:");
    }
}
