package io.seckill.server.books;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.payment.NewPayment;
import io.seckill.model.sale.Allocation;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulesTest {
    private static final BookedSale SALE = new PlainSale(Phase.LIVE, false, Allocation.FIRST_COME, null, 1);
    private static final long MINUTE = 60_000;

    @Test
    void theRulesAgreeWithTheModelInThousandsOfHistories() {
        Map<String, Long> seen = History.seeds(2000)
                .mapToObj(seed -> History.play(seed, MemoryShop::new))
                .flatMap(model -> model.seen.stream())
                .collect(Collectors.groupingBy(turn -> turn, Collectors.counting()));

        assertThat(seen)
                .containsOnlyKeys(
                        "a list expires",
                        "a lobby is called off",
                        "an entry is changed",
                        "a start falls into a pause",
                        "a turn is claimed",
                        "a first missed turn is forgiven",
                        "a later one is a lapse",
                        "a latecomer buys at once",
                        "a latecomer waits though units are free",
                        "an order keeps its price",
                        "a guest is let in",
                        "a code lets one in",
                        "a stranger is kept out",
                        "a ban passes one over",
                        "an erased shopper is passed over",
                        "an offer waits for the resumption",
                        "a part refund frees the units",
                        "a second payment is kept")
                .allSatisfy((turn, histories) -> assertThat(histories).as(turn).isGreaterThan(10));
    }

    @ParameterizedTest(name = "with {0} minutes left, after losing {1}: {2}")
    @CsvSource({"10, 60, 10", "10, 1, 10", "0, 60, 2", "1, 1, 2", "20, 60, 15", "40, 1, 39"})
    void aHoldHasTheTimeThatItHadOrTheGraceButNoMoreThanANewOne(long left, long lost, long expected) {
        long now = 100 * MINUTE;
        long deadline = now - lost * MINUTE + left * MINUTE;

        assertThat(Deadlines.afterLosing(SALE, deadline, lost * MINUTE, now)).isEqualTo(now + expected * MINUTE);
    }

    @Test
    void refundsInAnyStepsAddUpToEachPartOfThePaymentAndNeverExceedOne() {
        Random random = new Random(20270108);
        for (int i = 0; i < 300; i++) {
            long scale = i % 2 == 0 ? 10 : NewPayment.MAX_MINOR;
            long goodsMinor = 1 + random.nextLong(scale);
            Parts left =
                    new Parts(goodsMinor, random.nextLong(scale), random.nextLong(scale), random.nextLong(goodsMinor));
            while (left.totalMinor() > 0) {
                long amountMinor = 1 + random.nextLong(left.totalMinor());
                Parts share = left.share(amountMinor);
                left = left.minus(share);
                assertThat(share.totalMinor()).isEqualTo(amountMinor);
                assertThat(Stream.of(share, left)
                                .flatMap(parts -> Stream.of(
                                        parts.goodsMinor(),
                                        parts.shippingMinor(),
                                        parts.taxMinor(),
                                        parts.includedTaxMinor())))
                        .allMatch(minor -> minor >= 0);
            }
            assertThat(left).isEqualTo(new Parts(0, 0, 0, 0));
        }
        assertThat(new Parts(1000, 500, 150, 0).share(330)).isEqualTo(new Parts(200, 100, 30, 0));
    }

    @Test
    void aSaleGetsBackOnlyThePartOfAStepInWhichItRan() {
        assertThat(Deadlines.delayAfterStep(SALE, 60 * MINUTE, 100 * MINUTE)).isEqualTo(60 * MINUTE);
        assertThat(Deadlines.delayAfterStep(SALE, 60 * MINUTE, 10 * MINUTE)).isEqualTo(10 * MINUTE);
        assertThat(Deadlines.delayAfterStep(SALE, 60 * MINUTE, -MINUTE)).isZero();
    }
}
