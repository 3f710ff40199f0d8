package io.seckill.sim.bench;

import io.seckill.model.client.HttpConnection;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.sim.harness.ChildJvm;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.Sql;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Ten thousand connections wait for their results at once. A lock on the orders table keeps the purchases queued until
 * the node's heap has been weighed.
 */
final class Waiters implements Scenario {
    private static final int SHOPPERS = 10_000;
    private static final int WAIT_SECONDS = 30;
    private static final int SETTLE_MILLIS = 3_000;
    private static final double HEAP_MEGABYTES = 512;
    private static final Pattern TOTAL_BYTES = Pattern.compile("Total\\s+\\d+\\s+(\\d+)");
    private static final Pattern FILLER_BYTES = Pattern.compile("(\\d+)\\s+\\S*jdk\\.internal\\.vm\\.Filler");

    @Override
    public String name() {
        return "waiters";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        List<Shopper> shoppers = rig.rehearsals().shoppers(NewRehearsal.of(SHOPPERS, SHOPPERS));
        List<HttpConnection> connections = new ArrayList<>();
        try (Sql ledger = rig.connectToLedger()) {
            for (int i = 0; i < SHOPPERS; i++) {
                connections.add(new HttpConnection(rig.node().port()));
            }
            ledger.update("LOCK TABLES orders READ");
            buyAndWait(shoppers, connections);
            Thread.sleep(SETTLE_MILLIS);
            double heap = liveHeapMegabytes(rig.node());
            int waiting = 0;
            for (HttpConnection connection : connections) {
                waiting += connection.hasAnswer() ? 0 : 1;
            }

            ledger.update("UNLOCK TABLES");
            long start = System.nanoTime();
            int held = 0;
            for (HttpConnection connection : connections) {
                held += Lone.isHeld(connection.receive()) ? 1 : 0;
            }
            rig.note(
                    "node",
                    waiting + " waited; " + held + " read held within "
                            + Figure.number((System.nanoTime() - start) / 1e9) + " s of the unlock");
            return List.of(
                    Figure.atLeast(1, "waited, then held", Math.min(waiting, held), "connections", SHOPPERS),
                    Figure.atMost(1, "live heap, MB", heap, "heap", HEAP_MEGABYTES));
        } finally {
            for (HttpConnection connection : connections) {
                connection.close();
            }
        }
    }

    private static void buyAndWait(List<Shopper> shoppers, List<HttpConnection> connections) throws IOException {
        List<String> orderIds = new ArrayList<>();
        for (int from = 0; from < SHOPPERS; from += Wrk.CONNECTIONS) {
            int to = Math.min(from + Wrk.CONNECTIONS, SHOPPERS);
            for (int i = from; i < to; i++) {
                connections.get(i).send(shoppers.get(i).buy());
            }
            for (int i = from; i < to; i++) {
                orderIds.add(Lone.acceptedOrderId(connections.get(i).receive()));
            }
        }
        for (int i = 0; i < SHOPPERS; i++) {
            connections.get(i).send(shoppers.get(i).awaitOrder(orderIds.get(i), WAIT_SECONDS));
        }
    }

    /** The histogram is taken after a full collection, but counts the gaps that the collector has filled and not closed. */
    private static double liveHeapMegabytes(ChildJvm node) throws IOException, InterruptedException {
        String histogram = node.diagnose("GC.class_histogram");
        Matcher total = TOTAL_BYTES.matcher(histogram);
        if (!total.find()) {
            throw new HarnessFailure("The node's heap could not be weighed: " + histogram);
        }
        long gaps = FILLER_BYTES
                .matcher(histogram)
                .results()
                .mapToLong(filler -> Long.parseLong(filler.group(1)))
                .sum();
        return (Long.parseLong(total.group(1)) - gaps) / (double) (1 << 20);
    }
}
