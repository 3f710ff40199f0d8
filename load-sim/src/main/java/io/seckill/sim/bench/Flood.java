package io.seckill.sim.bench;

import io.seckill.model.client.HttpConnection;
import io.seckill.sim.harness.HarnessFailure;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Nine requests in ten are purchases by 100 bot accounts. The tenth is an honest shopper's one try, and one honest
 * shopper in ten shares an address with a bot.
 */
final class Flood implements Scenario {
    private static final int BOTS = 100;
    private static final int REQUESTS_PER_HONEST = 10;
    private static final int HONEST_PER_SECOND = 5_000;

    /** wrk stops at its last request, so the bots go on until the last honest shoppers have their answers. */
    private static final int TRAILING_REQUESTS = 20_000;

    /** The flood ends when every honest shopper has had a turn, or after the length of this many runs. */
    private static final int SLACK = 3;

    @Override
    public String name() {
        return "flood";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        AllWin.warmUp(rig);
        int honest = HONEST_PER_SECOND * rig.options().seconds;
        RealShop shop = new RealShop(rig, BOTS + honest);
        String sale = shop.openSale();
        List<String> bots = IntStream.range(0, BOTS)
                .mapToObj(bot -> shop.shopper(sale, bot, bot).buy())
                .toList();
        giveOrders(rig, bots);
        var inTurn = IntStream.range(0, honest * REQUESTS_PER_HONEST + TRAILING_REQUESTS)
                .mapToObj(turn -> {
                    int round = turn / REQUESTS_PER_HONEST;
                    int address = round % 10 == 0 ? round / 10 % BOTS : BOTS + round;
                    return turn % REQUESTS_PER_HONEST == 0 && round < honest
                            ? shop.shopper(sale, BOTS + round, address).buy()
                            : bots.get((turn - round) % BOTS);
                });
        try (Requests requests = Requests.write(rig.folder().resolve("flood"), List.of(), inTurn.iterator())) {
            Wrk.Result result = rig.driveNode("node", requests, Wrk.Order.ONCE, SLACK * rig.options().seconds);
            rig.note("bans", rig.admin().defence().bans(null).items().size() + " of " + BOTS + " bots");
            long answered = result.answers().values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
            double tried = Math.min(honest, Math.ceil((double) answered / REQUESTS_PER_HONEST));
            return List.of(Figure.atLeast(0.99, "honest served", (double) result.count("202"), "who tried", tried));
        }
    }

    /** Once each bot has its order, every 202 is an honest shopper's. */
    private static void giveOrders(Rig rig, List<String> purchases) throws IOException {
        try (HttpConnection connection = new HttpConnection(rig.node().port())) {
            for (String purchase : purchases) {
                connection.send(purchase);
                HttpConnection.Answer answer = connection.receive();
                if (answer.status() != 202) {
                    throw new HarnessFailure("A bot could not buy before the flood: " + answer);
                }
            }
        }
    }
}
