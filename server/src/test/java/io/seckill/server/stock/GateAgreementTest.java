package io.seckill.server.stock;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.sale.SaleAccess;
import io.seckill.server.books.Eligibility;
import io.seckill.server.books.FairStart;
import io.seckill.server.books.Phase;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.ledger.Change;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.SaleRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Seeded gates and batches of attempts, for which {@code reserve.lua} must answer as the rules do. */
class GateAgreementTest {
    private static final long HOUR = 3_600_000;
    private static final int SHOPPERS = 6;
    private static final Long USED_KEY = 0xabcL;
    private static final List<FairStart.Stage> STAGES = List.of(FairStart.Stage.values());
    private static final List<Allocation> ALLOCATIONS = List.of(
            Allocation.FIRST_COME,
            Allocation.FIRST_COME,
            Allocation.DRAW,
            Allocation.FAIR_START,
            Allocation.FAIR_START);

    private record Had(SaleRow sale, long shopperId, int quantity) {}

    private final Gates gates = TestNode.shared().parts().gates();
    private final long now = System.currentTimeMillis();
    private final Set<Object> outcomes = new HashSet<>();

    @Test
    void theScriptAnswersAsTheRulesDo() {
        long first = Long.getLong("seed", 20270102);
        for (long seed = first; seed < first + 400; seed++) {
            new Trial(seed).run();
        }

        assertThat(outcomes)
                .containsExactlyInAnyOrder(
                        "repeat",
                        OrderStatus.HELD,
                        OrderStatus.ENTERED,
                        OrderStatus.WAITLISTED,
                        ErrorCode.SOLD_OUT,
                        ErrorCode.NOT_ENOUGH_STOCK,
                        ErrorCode.LIMIT_REACHED,
                        ErrorCode.NOT_OPEN,
                        ErrorCode.PAUSED,
                        ErrorCode.PRICE_CHANGED,
                        "ended order",
                        "fair ENTERED",
                        "fair WAITLISTED",
                        "fair HELD",
                        ErrorCode.ENDED);
    }

    private final class Trial {
        final long seed;
        final SplittableRandom random;
        final GateRow gate;
        final List<SaleRow> sales;
        final Map<SaleRow, Integer> available = new HashMap<>();
        final Set<SaleRow> withWaiters = new HashSet<>();
        final List<Had> orders = new ArrayList<>();
        final List<Had> lapses = new ArrayList<>();
        final List<Had> endedWithKey = new ArrayList<>();

        Trial(long seed) {
            this.seed = seed;
            random = new SplittableRandom(seed);
            gate = random.nextBoolean()
                    ? new GateRow(
                            Ids.next(),
                            1,
                            0,
                            true,
                            random.nextBoolean() ? CampaignKind.SLOTS : CampaignKind.SIZES,
                            "Campaign",
                            limit(),
                            limit())
                    : new GateRow(Ids.next(), 1, 0, true, null, null, null, null);
            sales = Stream.generate(this::sale)
                    .limit(gate.campaignKind() == null ? 1 : 3)
                    .toList();
        }

        Integer limit() {
            return random.nextBoolean() ? null : Integer.valueOf(random.nextInt(1, 6));
        }

        boolean rarely() {
            return random.nextInt(10) == 0;
        }

        Long oneOf(Long... values) {
            return values[random.nextInt(values.length)];
        }

        SaleRow sale() {
            Allocation allocation = ALLOCATIONS.get(random.nextInt(ALLOCATIONS.size()));
            boolean fair = allocation == Allocation.FAIR_START;
            boolean ahead = fair ? random.nextInt(3) == 0 : rarely();
            long startsAt = ahead ? now + HOUR : now - HOUR * random.nextInt(2, 4);
            FairStart.Stage stage = STAGES.get(ahead ? 0 : Math.min(STAGES.size() - 1, random.nextInt(6)));
            long endsAt = rarely() && startsAt < now ? now - HOUR : now + 2 * HOUR;
            boolean draw = allocation == Allocation.DRAW;
            int units = random.nextInt(6);
            int held = draw ? 0 : random.nextInt(3);
            return new SaleRow(
                    Ids.next(),
                    gate.id(),
                    1L,
                    rarely() ? Phase.CLOSING : Phase.LIVE,
                    rarely(),
                    random.nextBoolean() ? 1000 : 800,
                    "EUR",
                    startsAt,
                    endsAt,
                    "UTC",
                    random.nextInt(1, 4),
                    900,
                    random.nextInt(1, 3),
                    CaptchaKind.NONE,
                    false,
                    null,
                    false,
                    Pipeline.BATCHED,
                    0,
                    null,
                    units + held,
                    units,
                    held,
                    0,
                    0,
                    0,
                    allocation,
                    draw || fair || random.nextBoolean() ? Long.valueOf(endsAt) : null,
                    null,
                    null,
                    1000,
                    SaleAccess.OPEN,
                    fair ? new FairStart(rarely() ? startsAt : startsAt - 2 * HOUR, 90, stage) : null);
        }

        void run() {
            load();
            for (int call = 0; call < 3; call++) {
                List<List<Attempt>> groups = new ArrayList<>();
                List<Object> expected = new ArrayList<>();
                for (SaleRow sale : sales) {
                    groups.add(new ArrayList<>());
                    for (int i = random.nextInt(1, 5); i > 0; i--) {
                        long shopperId = random.nextInt(1, SHOPPERS + 1);
                        int quantity = rarely() ? 1000 : random.nextInt(1, 4);
                        boolean mayWait = sale.waitlistEndsAt() != null && random.nextBoolean();
                        Attempt attempt = new Attempt(
                                sale,
                                shopperId,
                                quantity,
                                mayWait,
                                oneOf(null, USED_KEY, 7L),
                                oneOf(null, sale.priceMinor(), 1000L, 800L));
                        groups.getLast().add(attempt);
                        expected.add(byTheRules(attempt));
                    }
                }
                assertThat(gates.reserve(groups, 1000).await().stream()
                                .flatMap(decision -> decision.verdicts().stream())
                                .map(this::outcome))
                        .as("-Dseed=%d", seed)
                        .isEqualTo(expected);
                outcomes.addAll(expected);
            }
            step("erase");
        }

        void load() {
            List<Change> changes = new ArrayList<>(List.of(new Change.Limits(gate)));
            for (SaleRow sale : sales) {
                available.put(sale, sale.available());
                changes.addAll(List.of(new Change.Terms(sale), new Change.Add(sale.id(), sale.available())));
                for (long shopperId = 1; shopperId <= SHOPPERS; shopperId++) {
                    if (rarely()) {
                        orders.add(new Had(sale, shopperId, 2));
                        addOrder(changes, sale, shopperId);
                    }
                    if (rarely()) {
                        lapses.add(new Had(sale, shopperId, 1));
                        changes.add(new Change.Lapse(sale.id(), shopperId));
                    }
                    if (rarely()) {
                        endedWithKey.add(new Had(sale, shopperId, 1));
                        changes.add(new Change.Had(new OrderId(sale.id(), 100 + shopperId), shopperId, USED_KEY));
                    }
                }
            }
            step("shut", "0", "");
            step("begin", "1", "0", gate.campaignKind() == null ? "" : "campaign");
            step("load", GateCodec.lines(changes));
            step("open");
        }

        /** One that is held, that waits, or that has waited and been served. */
        void addOrder(List<Change> changes, SaleRow sale, long shopperId) {
            OrderId id = new OrderId(sale.id(), shopperId);
            boolean waited = random.nextBoolean();
            changes.add(new Change.Hold(id, shopperId, 2, waited ? OrderStatus.ENTERED : OrderStatus.HELD, null));
            if (waited && random.nextBoolean()) {
                changes.add(new Change.Mark(id, shopperId, OrderStatus.HELD));
            } else if (waited) {
                withWaiters.add(sale);
            }
        }

        void step(String name, String... arguments) {
            gates.rebuild(
                    gate.id(),
                    sales.stream().map(SaleRow::id).toList(),
                    false,
                    Stream.concat(Stream.of(name, "token"), Stream.of(arguments))
                            .toList());
        }

        int sum(List<Had> had, long shopperId, Predicate<SaleRow> counted) {
            return had.stream()
                    .filter(each -> each.shopperId == shopperId && counted.test(each.sale))
                    .mapToInt(Had::quantity)
                    .sum();
        }

        Object byTheRules(Attempt attempt) {
            SaleRow sale = attempt.sale();
            long shopperId = attempt.shopperId();
            int quantity = attempt.quantity();
            if (USED_KEY.equals(attempt.key()) && sum(endedWithKey, shopperId, sale::equals) > 0) {
                return "ended order";
            }
            if (sum(orders, shopperId, sale::equals) > 0) {
                return "repeat";
            }
            Eligibility.Standing standing = new Eligibility.Standing(
                    sum(lapses, shopperId, sale::equals),
                    sum(orders, shopperId, other -> other.startsAt() == sale.startsAt()),
                    sum(orders, shopperId, _ -> true));
            return switch (Eligibility.toBuy(
                            sale,
                            available.get(sale),
                            withWaiters.contains(sale),
                            gate.limits(),
                            standing,
                            quantity,
                            attempt.mayWait(),
                            now)
                    .atPrice(sale, attempt.seenPriceMinor())) {
                case Eligibility.Answer.No(ErrorCode code) -> code;
                case Eligibility.Answer.Yes(OrderStatus status) -> {
                    orders.add(new Had(sale, shopperId, quantity));
                    available.merge(sale, status == OrderStatus.HELD ? -quantity : 0, Integer::sum);
                    if (status != OrderStatus.HELD) {
                        withWaiters.add(sale);
                    }
                    if (sale.isFairStart()) {
                        outcomes.add("fair " + status);
                    }
                    yield status;
                }
            };
        }

        Object outcome(Verdict verdict) {
            return switch (verdict) {
                case Verdict.Won won -> won.status() == OrderStatus.QUEUED ? OrderStatus.HELD : won.status();
                case Verdict.Repeat _ -> "repeat";
                case Verdict.Ended _ -> "ended order";
                case Verdict.Refused refused -> refused.code();
            };
        }
    }
}
