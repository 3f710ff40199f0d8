package io.seckill.server.notice;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.account.Language;
import io.seckill.model.draw.Ranking;
import io.seckill.model.draw.SizeLine;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestSale;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(MailShop.Shared.class)
class FairStartNoticesTest {
    @Test
    void anEntrantIsToldToBeThereAndThenToTakeTheirTurnButNotThatTheyLost(MailShop shop) {
        TestSale sale = shop.node.sale(shop.node.fairStart(1));
        Map<String, Api> entered = new HashMap<>();
        for (Api shopper : List.of(shop.shopper(Language.EN), shop.shopper(Language.EN))) {
            entered.put(sale.buy(shopper).expect(202).text("orderId"), shopper);
            assertThat(shop.await(shopper, "entered").text()).contains("your turn must be claimed quickly");
        }

        sale.start();
        SizeLine line = sale.line(now -> now.held() == 1);
        List<String> byRank = entered.keySet().stream()
                .sorted(Comparator.comparing(id -> Ranking.score(line.key(), id)))
                .toList();
        Api winner = entered.get(byRank.getFirst());
        Api next = entered.get(byRank.getLast());

        assertThat(shop.await(winner, "won").text()).contains("Take it by");
        winner.post(sale.orderPath(byRank.getFirst()) + "/cancel").expect(200);
        assertThat(shop.await(next, "turn").text()).contains("Take it by");
        assertThat(shop.kindsTo(next)).containsExactly("entered", "turn");
    }
}
