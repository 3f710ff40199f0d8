package io.seckill.server.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.stock.ChangeFeed;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;

class HoldLengthTest {
    @Test
    void aFifteenMinuteHoldAcrossADaylightSavingChangeLastsNineHundredSeconds() {
        TestNode node = TestNode.shared();
        TestSale sale = node.sale(node.terms(2).put("zone", "Europe/Berlin").put("paymentWindowSeconds", 900));
        int entry = 0;

        // Five minutes before the clocks go forward, and five before they go back.
        for (String start : List.of("2099-03-29T01:55:00+01:00", "2099-10-25T02:55:00+02:00")) {
            Instant heldAt = OffsetDateTime.parse(start).toInstant();
            assertThat(ZoneId.of("Europe/Berlin")
                            .getRules()
                            .nextTransition(heldAt)
                            .getInstant())
                    .isEqualTo(heldAt.plusSeconds(300));
            Api shopper = node.shopper();
            OrderId id = OrderId.of(sale.number(), 0, ++entry, 0);
            node.database().write(sql -> {
                Books books = new Books(sql, heldAt.toEpochMilli());
                books.lockSales(List.of(sale.number()));
                Intake.storeOne(
                        books,
                        books.find(sale.number()).orElseThrow(),
                        new Entry.Reservation(id, shopper.shopperId(), 1, false));
                books.finish(new ChangeFeed(node.database(), node.parts().gates()));
            });

            assertThat(sale.result(shopper, id.toString()).expiresAt()).isEqualTo(heldAt.plusSeconds(900));
        }
        node.admin().post(sale.adminPath("/end")).expect(200);
    }
}
