package io.seckill.sim.run;

import io.seckill.model.simulation.Run;
import java.util.Arrays;

/** What a group gets when units are drawn blindly, one to a shopper: the hypergeometric distribution. */
final class Chance {
    private static final double EACH_TAIL = (100 - Run.Group.CHANCE_PERCENT) / 200.0;

    private Chance() {}

    /** The fewest and the most of {@code units} that {@code group} of {@code crowd} shoppers get, freak draws aside. */
    static Run.Range ofUnits(int crowd, int group, int units) {
        int fewest = Math.max(0, units - (crowd - group));
        double[] logs = new double[Math.min(group, units) - fewest + 1];
        for (int i = 1; i < logs.length; i++) {
            double won = fewest + i;
            logs[i] = logs[i - 1]
                    + Math.log((group - won + 1) * (units - won + 1) / (won * (crowd - group - units + won)));
        }
        double peak = Arrays.stream(logs).max().orElseThrow();
        double[] weights = Arrays.stream(logs).map(log -> Math.exp(log - peak)).toArray();
        double tail = EACH_TAIL * Arrays.stream(weights).sum();

        int low = 0;
        for (double below = weights[low]; below <= tail; below += weights[low]) {
            low++;
        }
        int high = weights.length - 1;
        for (double above = weights[high]; above <= tail; above += weights[high]) {
            high--;
        }
        return new Run.Range(fewest + low, fewest + high);
    }
}
