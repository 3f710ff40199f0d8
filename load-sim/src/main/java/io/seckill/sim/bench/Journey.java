package io.seckill.sim.bench;

import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.Pipeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The whole way through a sale: captcha, path, buy and result. Everyone wins, and a journey counts once it is held. */
final class Journey implements Scenario {
    private static final int PAYMENT_WINDOW_SECONDS = 86_400;

    /** They are held in memory. A run that uses them all up ends early. */
    private static final int MAX_SHOPPERS = 300_000;

    private static final int SHOPPERS_PER_SECOND = 25_000;

    @Override
    public String name() {
        return "journey";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        int warmUpSeconds = (rig.options().warmUpSeconds + 1) / 2;
        travel(rig, "warm-up", CaptchaKind.POW, warmUpSeconds);
        travel(rig, "warm-up", CaptchaKind.IMAGE, warmUpSeconds);
        List<Wrk.Result> bare = new ArrayList<>();
        List<Wrk.Result> pow = new ArrayList<>();
        List<Wrk.Result> image = new ArrayList<>();
        try (Requests requests = rig.rehearsals().requests(NewRehearsal.of(1, 10_000), Shopper::buy)) {
            for (int run = 0; run < rig.options().runs; run++) {
                bare.add(rig.driveBare(requests));
                pow.add(travel(rig, "pow", CaptchaKind.POW, rig.options().seconds));
                image.add(travel(rig, "image", CaptchaKind.IMAGE, rig.options().seconds));
            }
        }
        return List.of(
                Figure.atLeast(0.12, "journeys/s, pow", Wrk.medianRate(pow), "bare", Wrk.medianRate(bare)),
                Figure.atLeast(0.08, "journeys/s, image", Wrk.medianRate(image), "bare", Wrk.medianRate(bare)));
    }

    private static Wrk.Result travel(Rig rig, String label, CaptchaKind captcha, int seconds) throws Exception {
        int count = (int) Math.min(MAX_SHOPPERS, (long) SHOPPERS_PER_SECOND * seconds);
        List<Shopper> shoppers = rig.rehearsals()
                .shoppers(new NewRehearsal(count, count, Pipeline.BATCHED, captcha, PAYMENT_WINDOW_SECONDS, 1));
        Map<String, Duration> before = rig.beginRun();
        Wrk.Result result = new Travellers(shoppers).drive(rig.node().port(), seconds);
        rig.note(label, result.describe());
        rig.endRun(label, before, ", generator " + Figure.number(result.cpuSeconds()));
        return result;
    }
}
