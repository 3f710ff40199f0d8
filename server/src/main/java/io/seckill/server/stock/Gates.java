package io.seckill.server.stock;

import io.seckill.model.ErrorCode;
import io.seckill.model.draw.Draw;
import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Replies;
import io.seckill.server.platform.Script;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The gates in Redis: a method for each script, and the keys that it may touch. {@code gate.lua} describes the keys. */
public final class Gates {
    /** The scripts that a full Redis refuses: all that staff do to a sale must still get through. */
    private static final Script RESERVE = script("verdicts.lua", "reserve.lua");

    private static final Script EXCHANGE = script("verdicts.lua", "changes.lua", "exchange.lua");

    private static final Script POLL = script("poll.lua");
    private static final Script MARKER = script("marker.lua");
    private static final Script INSPECT = script("inspect.lua");
    private static final Script SETTLE = Script.load(Gates.class, "settle.lua").evenWhenFull();
    private static final Script WITHDRAW = script("withdraw.lua").evenWhenFull();
    private static final Script APPLY = script("changes.lua", "apply.lua").evenWhenFull();
    private static final Script REBUILD = script("changes.lua", "rebuild.lua").evenWhenFull();
    private static final int OUTBOX_PAGE = 64;

    /**
     * The absence of a marker can be believed only if the gate is usable.
     *
     * @param elsewhere the shoppers who have none in this sale, but one in another of its campaign
     */
    public record Holding(boolean usable, Map<Long, Marker> markers, Set<Long> elsewhere) {}

    /** What a gate has sold that the ledger may lack. It has no units for a sale that it has yet to hear of. */
    public record Unsettled(
            long backlog,
            @Nullable Long available,
            @Nullable Entry oldest) {}

    /** What one call decided for one sale. The entry is empty if nobody won. */
    record Decision(List<Verdict> verdicts, String entry) {}

    /** What a node knows of a gate. The offset is how much of the winners it has, or -1 if it wants none. */
    record Known(long gateId, long epoch, int winnersOffset, List<SaleRow> sales) {}

    /** @param offers for each sale its units on offer, or {@link #SOLD_OUT}, or less for one that the gate lacks */
    record News(long epoch, long oldestEntry, long backlog, String moreWinners, int[] offers) {
        static final int SOLD_OUT = -1;
    }

    private final Redis redis;
    private final Redis replicated;

    /** Calls that wait for replicas go through the second, which may be the same where there are none. */
    Gates(Redis redis, Redis replicated) {
        this.redis = redis;
        this.replicated = replicated;
    }

    private static Script script(String... files) {
        return Script.load(
                        Gates.class,
                        Stream.concat(Stream.of("gate.lua"), Stream.of(files)).toArray(String[]::new))
                .withRunId();
    }

    public String key(long gateId) {
        return redis.key("gate:{" + GateCodec.id(gateId) + "}");
    }

    private String outbox(long gateId) {
        return key(gateId) + ":outbox";
    }

    /** The gate's own four keys, then two for each of these sales. */
    private List<String> keys(long gateId, Collection<Long> saleIds) {
        String gate = key(gateId);
        List<String> keys = new ArrayList<>(List.of(gate, gate + ":outbox", gate + ":winners", gate + ":tallies"));
        for (long saleId : saleIds) {
            keys.add(gate + ":holders:" + GateCodec.id(saleId));
            keys.add(gate + ":lapses:" + GateCodec.id(saleId));
        }
        return keys;
    }

    /** Gates of one lane can share a script call. */
    long lane(long gateId) {
        return redis.clustered() ? gateId : 0;
    }

    /** Decides attempts that are grouped by sale, and all of one lane. */
    Future<List<Decision>> reserve(List<List<Attempt>> groups, int maxBacklog) {
        List<String> keys = new ArrayList<>();
        List<String> arguments =
                new ArrayList<>(List.of(Integer.toString(maxBacklog), Integer.toString(Draw.MAX_ENTRIES)));
        int[][] tails = new int[groups.size()][];
        for (int g = 0; g < tails.length; g++) {
            List<Attempt> group = groups.get(g);
            SaleRow sale = group.getFirst().sale();
            keys.addAll(keys(sale.gateId(), List.of(sale.id())));
            arguments.add(GateCodec.id(sale.id()));
            arguments.add(Integer.toString(group.size()));
            group.forEach(attempt -> arguments.add(GateCodec.id(attempt.shopperId())));
            tails[g] = new int[group.size()];
            for (int i = 0; i < group.size(); i++) {
                tails[g][i] = OrderId.tail(i);
                arguments.add(GateCodec.ticket(tails[g][i], group.get(i)));
            }
        }
        return replicated
                .runDurably(RESERVE, keys, arguments)
                .map(replies -> IntStream.range(0, tails.length)
                        .mapToObj(g -> new Decision(
                                GateCodec.verdicts(
                                        groups.get(g).getFirst().sale().id(), tails[g], replies.get(g)),
                                replies.get(g).get(2).toString()))
                        .toList());
    }

    /** Decides an attempt that would take the place of the shopper's entry in a lobby of the same gate. */
    Future<Decision> exchange(OrderId old, Attempt attempt, int maxBacklog) {
        SaleRow sale = attempt.sale();
        int[] tails = {OrderId.tail(0)};
        return replicated
                .runDurably(
                        EXCHANGE,
                        keys(sale.gateId(), List.of(old.saleId(), sale.id())),
                        List.of(
                                Integer.toString(maxBacklog),
                                GateCodec.id(attempt.shopperId()),
                                GateCodec.id(old.saleId()),
                                HexFormat.of().toHexDigits(old.serial()),
                                GateCodec.id(sale.id()),
                                GateCodec.ticket(tails[0], attempt)))
                .map(reply -> new Decision(
                        GateCodec.verdicts(sale.id(), tails, reply),
                        reply.get(2).toString()));
    }

    /** Asks gates of one lane for news. There is none of a gate that is unusable. */
    Future<List<Optional<News>>> poll(List<Known> gates) {
        List<String> keys = new ArrayList<>();
        List<String> arguments = new ArrayList<>();
        for (Known gate : gates) {
            keys.addAll(keys(gate.gateId, List.of()).subList(0, 3));
            arguments.add(Long.toString(gate.epoch));
            arguments.add(Integer.toString(gate.winnersOffset));
            arguments.add(
                    gate.sales.stream().map(sale -> GateCodec.id(sale.id())).collect(Collectors.joining(" ")));
        }
        return redis.run(POLL, keys, arguments)
                .map(replies -> replies.stream()
                        .map(reply -> reply.size() == 0
                                ? Optional.<News>empty()
                                : Optional.of(new News(
                                        Replies.longAt(reply, 0),
                                        Replies.longAt(reply, 1),
                                        Replies.longAt(reply, 2),
                                        reply.get(3).toString(),
                                        reply.stream()
                                                .skip(4)
                                                .mapToInt(Response::toInteger)
                                                .toArray())))
                        .toList());
    }

    /** Takes entries that the ledger has out of their outboxes. */
    Future<?> settle(List<Entry> entries) {
        Map<Long, Map<Long, List<Entry>>> byLane = entries.stream()
                .collect(Collectors.groupingBy(entry -> lane(entry.gateId()), Collectors.groupingBy(Entry::gateId)));
        return Future.all(byLane.values().stream().map(this::settleLane).toList());
    }

    private Future<Response> settleLane(Map<Long, List<Entry>> byGate) {
        List<String> keys = new ArrayList<>();
        List<String> arguments = new ArrayList<>();
        byGate.forEach((gateId, entries) -> {
            Collections.addAll(keys, key(gateId), outbox(gateId));
            arguments.add(Integer.toString(entries.size()));
            for (Entry entry : entries) {
                IntStream.of(entry.epoch(), entry.number(), entry.weight())
                        .forEach(number -> arguments.add(Integer.toString(number)));
            }
        });
        return redis.run(SETTLE, keys, arguments);
    }

    public Future<Holding> holding(SaleRow sale, List<Long> shopperIds) {
        return redis.run(
                        MARKER,
                        keys(sale.gateId(), List.of(sale.id())),
                        shopperIds.stream().map(GateCodec::id).toList())
                .map(reply -> {
                    Map<Long, Marker> markers = new HashMap<>();
                    Set<Long> elsewhere = new HashSet<>();
                    for (int i = 0; i < shopperIds.size(); i++) {
                        String text = reply.get(i + 1).toString();
                        if (text.equals("elsewhere")) {
                            elsewhere.add(shopperIds.get(i));
                        } else if (!text.isEmpty()) {
                            markers.put(shopperIds.get(i), GateCodec.marker(sale.id(), text));
                        }
                    }
                    return new Holding(Replies.intAt(reply, 0) == 1, markers, elsewhere);
                });
    }

    GateReading inspect(SaleRow sale) {
        Response reply = redis.run(INSPECT, keys(sale.gateId(), List.of()), List.of(GateCodec.id(sale.id())))
                .await();
        return new GateReading(
                Replies.intAt(reply, 0) == 1,
                Replies.intAt(reply, 1),
                Replies.longAt(reply, 2),
                Replies.intAt(reply, 3),
                Replies.longAt(reply, 4),
                reply.stream()
                        .skip(5)
                        .map(text -> GateCodec.entry(text.toString()))
                        .filter(entry -> entry.saleId() == sale.id())
                        .toList());
    }

    /** Takes each change's lines by its number. Gives the last number applied, or -1 if the gate must be rebuilt. */
    long apply(long gateId, List<Map.Entry<Long, String>> changes) {
        Set<Long> saleIds = changes.stream()
                .flatMap(change -> GateCodec.salesIn(change.getValue()))
                .collect(Collectors.toSet());
        List<String> arguments = changes.stream()
                .flatMap(change -> Stream.of(change.getKey().toString(), change.getValue()))
                .toList();
        return Replies.longAt(redis.run(APPLY, keys(gateId, saleIds), arguments).await(), 0);
    }

    /** Gives the units that there are, if they are too few. A gate that has shut the sale refuses. */
    OptionalInt withdraw(SaleRow sale, String operation, int units) {
        Response reply = redis.run(
                        WITHDRAW,
                        keys(sale.gateId(), List.of()),
                        List.of(GateCodec.id(sale.id()), operation, Integer.toString(units)))
                .await();
        return switch (reply.get(0).toString()) {
            case "short" -> OptionalInt.of(Replies.intAt(reply, 1));
            case "ended" -> throw new Refusal(ErrorCode.ENDED);
            default -> OptionalInt.empty();
        };
    }

    /** A step of {@code rebuild.lua}, which may touch these sales' keys. */
    List<String> rebuild(long gateId, Collection<Long> saleIds, boolean onReplicas, List<String> arguments) {
        List<String> keys = keys(gateId, saleIds);
        return (onReplicas ? replicated.runDurably(REBUILD, keys, arguments) : redis.run(REBUILD, keys, arguments))
                .await().stream().map(Response::toString).toList();
    }

    Future<?> outdate(long gateId) {
        return redis.run(REBUILD, keys(gateId, List.of()), List.of("outdate"));
    }

    /** The sales that the gate has heard of, which the ledger may have forgotten. */
    List<Long> sales(long gateId) {
        return redis.call(Command.HKEYS, key(gateId)).await().stream()
                .map(Response::toString)
                .filter(field -> field.startsWith("terms:"))
                .map(field -> GateCodec.id(field.substring("terms:".length())))
                .toList();
    }

    public Future<Long> outboxLength(long gateId) {
        return redis.call(Command.XLEN, outbox(gateId)).map(Response::toLong);
    }

    /** Does not read the outbox through. */
    public Future<Unsettled> unsettled(SaleRow sale) {
        return redis.call(Command.HMGET, key(sale.gateId()), "backlog", "available:" + GateCodec.id(sale.id()))
                .compose(fields -> {
                    long backlog = fields.get(0) == null ? 0 : Replies.longAt(fields, 0);
                    Long available =
                            fields.get(1) == null ? null : fields.get(1).toLong();
                    return backlog == 0
                            ? Future.succeededFuture(new Unsettled(0, available, null))
                            : redis.call(Command.XRANGE, outbox(sale.gateId()), "-", "+", "COUNT", 1)
                                    .map(first -> new Unsettled(
                                            backlog,
                                            available,
                                            first.size() == 0 ? null : GateCodec.entry(text(first.get(0)))));
                });
    }

    /** Hands over the entries that are in the outbox now, oldest first and a page at a time, while it is told to. */
    public void readOutbox(long gateId, Predicate<List<String>> page) {
        String last =
                Objects.toString(redis.call(Command.HGET, key(gateId), "entry").await(), "+");
        String from = "-";
        while (true) {
            Response messages = redis.call(Command.XRANGE, outbox(gateId), from, last, "COUNT", OUTBOX_PAGE)
                    .await();
            if (messages.size() == 0
                    || !page.test(messages.stream().map(Gates::text).toList())) {
                return;
            }
            from = "(" + messages.get(messages.size() - 1).get(0);
        }
    }

    private static String text(Response message) {
        return message.get(1).get(1).toString();
    }
}
