package io.seckill.server.live;

import io.seckill.server.live.Sheet.SaleTally;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * All that one node answered in one second.
 *
 * @param real every shopper's request but the rehearsals'
 */
record NodeSecond(long second, Tally real, SortedMap<Long, SaleTally> sales) {
    /** Stands for all real sales where a sale's id is expected. No sale has it. */
    static final long ALL_SALES = 0;

    static NodeSecond of(long second, List<Sheet> sheets) {
        NodeSecond merged = new NodeSecond(second, new Tally(), new TreeMap<>());
        for (Sheet sheet : sheets) {
            merged.real.add(sheet.ofNoSale());
            for (SaleTally part : sheet.sales()) {
                if (part.sale().policy().counted()) {
                    merged.real.add(part.tally());
                }
                merged.sales.merge(
                        part.sale().id(),
                        part,
                        (sum, more) -> new SaleTally(sum.sale(), sum.tally().add(more.tally())));
            }
        }
        return merged;
    }

    /** Each tally's bytes, by sale. Empty for a second in which no shopper called. */
    Map<Long, byte[]> encode() {
        Map<Long, byte[]> encoded = new TreeMap<>();
        if (real.outcomes().total() > 0) {
            encoded.put(ALL_SALES, real.encode());
        }
        sales.forEach((id, sale) -> encoded.put(id, sale.tally().encode()));
        return encoded;
    }
}
