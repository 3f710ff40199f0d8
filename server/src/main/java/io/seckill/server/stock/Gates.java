package io.seckill.server.stock;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.lettuce.core.Limit;
import io.lettuce.core.Range;
import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.Script;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The gates' keys and scripts. {@code gate.lua} describes the keys. */
public final class Gates {
    private static final Script SETTLE = script("settle.lua");
    private static final Script MARKER = script("marker.lua");
    private static final int OUTBOX_PAGE = 64;

    /** The absence of a marker can be believed only if the gate is usable. */
    public record Holding(boolean usable, @Nullable Marker marker) {}

    record LaneCall<T>(List<T> items, CompletableFuture<List<Object>> reply) {}

    private final Redis redis;

    public Gates(Redis redis) {
        this.redis = redis;
    }

    static Script script(String... files) {
        return Script.load(
                Gates.class,
                Stream.concat(Stream.of("gate.lua"), Stream.of(files)).toArray(String[]::new));
    }

    public String key(long gateId) {
        return redis.key("gate:{" + Long.toHexString(gateId) + "}");
    }

    /** Gates of one lane can share a script call. */
    long lane(long gateId) {
        return redis.clustered() ? gateId : 0;
    }

    /** Runs a script that takes one key and some arguments per item, once for each lane. */
    <T> List<LaneCall<T>> runForEach(
            Script script, Collection<T> items, ToLongFunction<T> gateId, Function<T, List<String>> arguments) {
        List<LaneCall<T>> replies = new ArrayList<>();
        for (List<T> lane : items.stream()
                .collect(Collectors.groupingBy(item -> lane(gateId.applyAsLong(item))))
                .values()) {
            replies.add(new LaneCall<>(
                    lane,
                    redis.run(
                            script,
                            lane.stream()
                                    .map(item -> key(gateId.applyAsLong(item)))
                                    .toList(),
                            lane.stream()
                                    .flatMap(item -> arguments.apply(item).stream())
                                    .toList())));
        }
        return replies;
    }

    List<Object> runNow(Script script, long gateId, List<String> arguments) {
        return Futures.await(redis.run(script, List.of(key(gateId)), arguments));
    }

    List<Object> runDurablyNow(Script script, long gateId, List<String> arguments) {
        return Futures.await(redis.runDurably(script, List.of(key(gateId)), arguments));
    }

    CompletableFuture<?> settle(List<Entry> entries) {
        Collection<List<Entry>> byGate =
                entries.stream().collect(Collectors.groupingBy(Entry::gateId)).values();
        return CompletableFuture.allOf(
                runForEach(SETTLE, byGate, own -> own.get(0).gateId(), Gates::settleArguments).stream()
                        .map(LaneCall::reply)
                        .toArray(CompletableFuture[]::new));
    }

    private static List<String> settleArguments(List<Entry> ofOneGate) {
        List<String> arguments = new ArrayList<>(List.of(Integer.toString(ofOneGate.size())));
        for (Entry entry : ofOneGate) {
            arguments.add(Integer.toString(entry.epoch()));
            arguments.add(Integer.toString(entry.number()));
            arguments.add(Integer.toString(entry.weight()));
        }
        return arguments;
    }

    public CompletableFuture<Holding> holding(SaleRow sale, long shopperId) {
        return redis.run(
                        MARKER,
                        List.of(key(sale.gateId())),
                        List.of(Long.toHexString(sale.id()), Long.toHexString(shopperId)))
                .thenApply(reply -> new Holding(
                        reply.get(0).equals(1L),
                        reply.get(1).equals("") ? null : Marker.parse(sale.id(), (String) reply.get(1))));
    }

    /** Hands over the entries that are in the outbox now, oldest first and a page at a time, while it is told to. */
    public void readOutbox(long gateId, Predicate<List<String>> page) {
        String last = Futures.await(redis.call(commands -> commands.hget(key(gateId), "entry")));
        String from = "0";
        while (true) {
            Range<String> range = Range.create(from, requireNonNullElse(last, "+"));
            var messages = Futures.await(
                    redis.call(commands -> commands.xrange(key(gateId) + ":outbox", range, Limit.from(OUTBOX_PAGE))));
            if (messages.isEmpty()
                    || !page.test(messages.stream()
                            .map(message -> requireNonNull(message.getBody().get("e")))
                            .toList())) {
                return;
            }
            from = messages.get(messages.size() - 1).getId().replace("-0", "-1");
        }
    }
}
