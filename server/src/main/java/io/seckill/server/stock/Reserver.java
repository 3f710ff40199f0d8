package io.seckill.server.stock;

import io.seckill.model.ErrorCode;
import io.seckill.model.draw.Draw;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.sale.Pipeline;
import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.Script;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** Takes attempts to the gate: all that arrived during one script call go together in the next. */
public final class Reserver {
    /** Reservations that a gate may have waiting for MySQL before it refuses more. */
    public static final int MAX_BACKLOG = 200_000;

    public static final Script SCRIPT = Gates.script("reserve.lua");
    private static final int MAX_WAITING = 32_768;

    private record Attempt(SaleRow sale, long shopperId, int quantity, boolean mayWait) {}

    /** One sale's attempts in a call: where each stood in the batch, and the tail of its order's serial. */
    private record Group(SaleRow sale, List<Integer> places, int[] tails) {}

    private final Redis redis;
    private final Gates gates;
    private final GateKeeper keeper;
    private final int maxBacklog;
    private final BiConsumer<SaleRow, String> relay;
    private final Map<Long, Batcher<Attempt, Verdict>> lanes = new ConcurrentHashMap<>();

    /** {@code relay} is handed each new outbox entry, and must not block. */
    public Reserver(Platform platform, Gates gates, GateKeeper keeper, BiConsumer<SaleRow, String> relay) {
        redis = platform.redis();
        maxBacklog = platform.settings().number("SECKILL_MAX_BACKLOG", MAX_BACKLOG, 1, 1_000_000);
        this.gates = gates;
        this.keeper = keeper;
        this.relay = relay;
    }

    public Future<Verdict> reserve(SaleRow sale, long shopperId, int quantity, boolean mayWait) {
        Attempt attempt = new Attempt(sale, shopperId, quantity, mayWait);
        if (sale.pipeline() == Pipeline.QUEUED) {
            return Futures.onContext(decide(List.of(attempt))).map(verdicts -> verdicts.get(0));
        }
        return lanes.computeIfAbsent(
                        gates.lane(sale.gateId()),
                        lane -> new Batcher<>(OrderId.MAX_ENTRY_SIZE, MAX_WAITING, this::decide))
                .ask(attempt);
    }

    private CompletionStage<List<Verdict>> decide(List<Attempt> attempts) {
        Map<Long, List<Integer>> placesBySale = new LinkedHashMap<>();
        for (int place = 0; place < attempts.size(); place++) {
            placesBySale
                    .computeIfAbsent(attempts.get(place).sale.id(), sale -> new ArrayList<>())
                    .add(place);
        }
        List<Group> groups = new ArrayList<>(placesBySale.size());
        List<String> keys = new ArrayList<>(placesBySale.size());
        List<String> arguments = new ArrayList<>(2 * attempts.size() + 2 * placesBySale.size() + 1);
        arguments.add(Integer.toString(maxBacklog));
        arguments.add(Integer.toString(Draw.MAX_ENTRIES));
        for (List<Integer> places : placesBySale.values()) {
            Group group = new Group(attempts.get(places.get(0)).sale, places, new int[places.size()]);
            groups.add(group);
            keys.add(gates.key(group.sale.gateId()));
            arguments.add(Long.toHexString(group.sale.id()));
            arguments.add(Integer.toString(places.size()));
            places.forEach(place -> arguments.add(Long.toHexString(attempts.get(place).shopperId)));
            for (int i = 0; i < places.size(); i++) {
                group.tails[i] = OrderId.tail(i);
                Attempt attempt = attempts.get(places.get(i));
                arguments.add(Entry.ticket(group.tails[i], attempt.quantity, attempt.mayWait));
            }
        }
        return redis.runDurably(SCRIPT, keys, arguments).thenApply(replies -> {
            Verdict[] verdicts = new Verdict[attempts.size()];
            for (int i = 0; i < groups.size(); i++) {
                read(groups.get(i), (List<?>) replies.get(i), verdicts);
            }
            return Arrays.asList(verdicts);
        });
    }

    private void read(Group group, List<?> reply, Verdict[] verdicts) {
        long saleId = group.sale.id();
        String letters = (String) reply.get(0);
        String entry = (String) reply.get(2);
        long entrySerial = entry.isEmpty() ? 0 : Long.parseLong(reply.get(1) + "00000", 16);
        Iterator<?> repeats = ((List<?>) reply.get(3)).iterator();
        for (int i = 0; i < letters.length(); i++) {
            verdicts[group.places.get(i)] = switch (letters.charAt(i)) {
                case 'w' -> new Verdict.Won(new OrderId(saleId, entrySerial | group.tails[i]), OrderStatus.QUEUED);
                case 'd' -> new Verdict.Won(new OrderId(saleId, entrySerial | group.tails[i]), OrderStatus.ENTERED);
                case 'j' -> new Verdict.Won(new OrderId(saleId, entrySerial | group.tails[i]), OrderStatus.WAITLISTED);
                case 'r' -> repeat(Marker.parse(saleId, (String) repeats.next()));
                case 's' -> new Verdict.Refused(ErrorCode.SOLD_OUT);
                case 'n' -> new Verdict.Refused(ErrorCode.NOT_ENOUGH_STOCK);
                case 'l' -> new Verdict.Refused(ErrorCode.LIMIT_REACHED);
                case 'o' -> new Verdict.Refused(ErrorCode.NOT_OPEN);
                case 'p' -> new Verdict.Refused(ErrorCode.PAUSED);
                case 'e' -> new Verdict.Refused(ErrorCode.ENDED);
                case 'b' -> new Verdict.Refused(ErrorCode.OVERLOADED);
                default -> new Verdict.Refused(ErrorCode.UNAVAILABLE);
            };
        }
        if (!entry.isEmpty()) {
            relay.accept(group.sale, entry);
        } else if (letters.charAt(0) == 'x') {
            keeper.requestUrgently(group.sale.gateId());
        }
    }

    private static Verdict repeat(Marker marker) {
        return new Verdict.Repeat(marker.id(), marker.status());
    }
}
