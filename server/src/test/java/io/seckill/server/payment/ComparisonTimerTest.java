package io.seckill.server.payment;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.payment.DayComparison;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Jobs;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComparisonTimerTest {
    private static final long TWO_DAYS = Duration.ofDays(2).toMillis();

    private final StripeShop shop = StripeShop.shared();
    private final Database database = shop.node.database();
    private final LocalDate today = LocalDate.now(ZoneOffset.UTC);
    private final String yesterday = today.minusDays(1).toString();

    private List<DayComparison> pastDaysAfterARun() throws ReflectiveOperationException {
        Jobs.runNow(shop.node.parts().troubles(), "payment-comparison");
        return shop.admin.get("/api/admin/payment-comparisons").page(DayComparison.class).items().stream()
                .filter(made -> LocalDate.parse(made.day()).isBefore(today))
                .toList();
    }

    private void moveFirstAttempt(long millis) {
        database.update(
                "UPDATE payment_attempts SET created_at = created_at + ? WHERE provider = 'stripe' ORDER BY id LIMIT 1",
                millis);
    }

    @Test
    void eachPastDaySinceTheFirstAttemptIsComparedOnceAndAnUnfinishedOneAgainAfterAnHour() throws Exception {
        shop.paid(shop.sale(1));
        moveFirstAttempt(-TWO_DAYS);
        try {
            List<DayComparison> first = pastDaysAfterARun();
            assertThat(first)
                    .extracting(DayComparison::day)
                    .contains(yesterday, today.minusDays(2).toString())
                    .doesNotContain(today.minusDays(4).toString());
            assertThat(pastDaysAfterARun()).isEqualTo(first);

            database.update("UPDATE payment_comparisons SET final = FALSE WHERE day = ?", yesterday);
            assertThat(pastDaysAfterARun()).isEqualTo(first);

            database.update(
                    "UPDATE payment_comparisons SET tried_at = tried_at - 3700000 WHERE day < ?", today.toString());
            assertThat(pastDaysAfterARun())
                    .filteredOn(made -> !first.contains(made))
                    .extracting(DayComparison::day)
                    .containsExactly(yesterday);
        } finally {
            moveFirstAttempt(TWO_DAYS);
            database.update("DELETE FROM payment_comparisons WHERE day < ?", today.toString());
        }
    }
}
