package io.seckill.console.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.client.AdminClient;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.NewCampaign;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleAction;
import io.seckill.model.sale.SaleCopy;
import io.seckill.model.sale.SaleState;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class SaleBookTest {
    private final TestNode node = TestNode.shared();
    private final AdminClient admin =
            AdminClient.withToken(node.url(), node.admin().token());

    @Test
    void anUpdateFindsWhatAWholeReadingDoes() {
        Instant start = Instant.now().plus(Duration.ofDays(1));
        NewSale terms = NewSale.of(node.product(50), 100, 5, start, start.plusSeconds(60));
        String ending = admin.sales().create(terms).id();
        String draft = admin.sales()
                .copy(ending, new SaleCopy(start.plusSeconds(600), null))
                .id();
        SaleBook book = SaleBook.read(admin);

        Campaign campaign =
                admin.sales().createCampaign(new NewCampaign("New", CampaignKind.SLOTS, null, null, List.of(terms)));
        book = book.updated(admin);
        assertThat(book.campaign(campaign.id())).contains(campaign);

        admin.sales().actOnCampaign(campaign.id(), SaleAction.PAUSE);
        book = book.updated(admin);
        assertThat(book.campaign(campaign.id())).contains(admin.sales().campaign(campaign.id()));

        admin.sales().deleteDraft(draft);
        admin.sales().act(ending, SaleAction.END);
        Eventually.get(
                () -> AdminClient.all(admin.sales()::current),
                sales -> sales.stream().noneMatch(sale -> sale.id().equals(ending)));
        book = book.updated(admin).updated(admin);
        assertThat(book.sale(draft)).isEmpty();
        assertThat(book.sale(ending).map(Sale::state)).contains(SaleState.ENDED);
    }
}
