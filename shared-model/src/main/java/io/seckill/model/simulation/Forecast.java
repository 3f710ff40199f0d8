package io.seckill.model.simulation;

/**
 * Whether a scheduled sale will hold under the crowd that its merchant expects.
 *
 * @param headroom the largest crowd that held, as a multiple of {@code expectedShoppers}; 0 if none did
 * @param firstToRunOut the resource that ran out, or that came closest
 * @param explanation the answer in a few sentences of English
 */
public record Forecast(
        String saleId,
        int expectedShoppers,
        Verdict verdict,
        double headroom,
        String firstToRunOut,
        long peakCheckoutsPerSecond,
        String explanation) {

    public enum Verdict {
        HOLDS,
        FAILS,
        /** The load generator gave out before the server did. */
        INCONCLUSIVE
    }
}
