package io.seckill.server.live;

import io.seckill.model.Ids;
import io.seckill.model.draw.LineCounts;
import io.seckill.model.live.BooksState;
import io.seckill.model.live.Funnel;
import io.seckill.model.live.LiveFrame;
import io.seckill.model.live.StockLevels;
import io.seckill.server.platform.Clock;
import io.seckill.server.sale.Offer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a second's tally together with the latest samples. It calls no service, so no outage can stall a stream. */
record Frames(Clock clock, Sampler sampler, BookWatch bookWatch, Roster roster, HealthCheck health) {

    LiveFrame ofAllSales(Tally tally) {
        List<Sample> samples =
                sampler.samples().values().stream().filter(Sample::real).toList();
        return frame(null, tally, samples, sampler.hasSampled());
    }

    LiveFrame ofSale(Offer offer, Tally tally) {
        List<Sample> samples = Optional.ofNullable(
                        sampler.samples().get(offer.row().id()))
                .stream()
                .toList();
        return frame(offer, tally, samples, !samples.isEmpty());
    }

    LiveFrame ofCampaign(List<Long> saleIds, Tally tally) {
        Map<Long, Sample> all = sampler.samples();
        List<Sample> samples =
                saleIds.stream().flatMap(id -> Stream.ofNullable(all.get(id))).toList();
        return frame(null, tally, samples, samples.size() == saleIds.size());
    }

    private LiveFrame frame(@Nullable Offer offer, Tally tally, List<Sample> samples, boolean sampled) {
        return new LiveFrame(
                clock.instant(),
                offer == null ? null : Ids.SALE.format(offer.row().id()),
                offer == null ? null : offer.sale(clock.millis()).state(),
                tally.outcomes(),
                tally.latency(),
                samples.stream()
                        .map(sample -> sample.funnel()
                                .plus(Funnel.ofPaid(
                                        bookWatch.paidOrders(sample.sale().id()))))
                        .reduce(Funnel.EMPTY, Funnel::plus),
                sampled ? samples.stream().map(Sample::stock).reduce(StockLevels.EMPTY, StockLevels::plus) : null,
                samples.stream().mapToLong(Sample::queueLagMillis).max().orElse(0),
                samples.stream()
                        .map(sample -> bookWatch.books(sample.sale().id()))
                        .max(Comparator.naturalOrder())
                        .orElse(sampled ? BooksState.BALANCED : BooksState.UNCHECKED),
                roster.nodes().size(),
                health.down(),
                roster.troubles(),
                samples.stream()
                        .flatMap(sample -> Stream.ofNullable(sample.line()))
                        .reduce(LineCounts::plus)
                        .orElse(null));
    }
}
