package io.seckill.console.session;

import static java.util.Objects.requireNonNull;

import io.seckill.model.client.AdminClient;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Every sale and campaign: the running ones first, then those to come, drafts, and the past from the latest back. */
public record SaleBook(List<Sale> sales, List<Campaign> campaigns) {
    public static final SaleBook EMPTY = new SaleBook(List.of(), List.of());

    static final Comparator<Sale> BY_URGENCY = Comparator.comparingInt(SaleBook::urgency)
            .thenComparingLong(sale -> sale.startsAt().toEpochMilli() * (sale.state() == SaleState.ENDED ? -1 : 1))
            .thenComparing(Sale::id);

    /** Blocks. */
    static SaleBook read(AdminClient client) {
        return of(AdminClient.all(client.sales()::list), AdminClient.all(client.sales()::campaigns));
    }

    /** Blocks. Reads only the sales that can still change, unless one has left them or belongs to a new campaign. */
    SaleBook updated(AdminClient client) {
        Map<String, Sale> byId = new HashMap<>();
        sales.stream().filter(sale -> sale.state() == SaleState.ENDED).forEach(sale -> byId.put(sale.id(), sale));
        AdminClient.all(client.sales()::current).forEach(sale -> byId.put(sale.id(), sale));
        Map<String, List<Sale>> byCampaign = byId.values().stream()
                .filter(sale -> sale.campaignId() != null)
                .sorted(Comparator.comparing(Sale::startsAt).thenComparing(Sale::id))
                .collect(Collectors.groupingBy(sale -> requireNonNull(sale.campaignId())));
        Set<String> campaignIds = campaigns.stream().map(Campaign::id).collect(Collectors.toSet());
        if (sales.stream().anyMatch(sale -> !byId.containsKey(sale.id()))
                || !campaignIds.containsAll(byCampaign.keySet())) {
            return read(client);
        }
        return of(
                byId.values(),
                campaigns.stream()
                        .map(old -> new Campaign(
                                old.id(),
                                old.name(),
                                old.kind(),
                                old.slotLimit(),
                                old.campaignLimit(),
                                byCampaign.getOrDefault(old.id(), List.of())))
                        .toList());
    }

    private static SaleBook of(Collection<Sale> sales, List<Campaign> campaigns) {
        return new SaleBook(sales.stream().sorted(BY_URGENCY).toList(), campaigns);
    }

    public Optional<Sale> sale(String id) {
        return sales.stream().filter(sale -> sale.id().equals(id)).findFirst();
    }

    public Optional<Campaign> campaign(@Nullable String id) {
        return campaigns.stream().filter(campaign -> campaign.id().equals(id)).findFirst();
    }

    /** In the order of the sales, with each article where its most urgent size is. */
    public List<SaleGroup> groups() {
        Map<String, Campaign> articles = campaigns.stream()
                .filter(campaign -> campaign.kind() == CampaignKind.SIZES
                        && !campaign.sales().isEmpty())
                .collect(Collectors.toMap(Campaign::id, campaign -> campaign));
        Set<String> listed = new HashSet<>();
        List<SaleGroup> groups = new ArrayList<>();
        for (Sale sale : sales) {
            Campaign article = articles.get(sale.campaignId());
            if (article == null) {
                groups.add(SaleGroup.of(sale));
            } else if (listed.add(article.id())) {
                groups.add(SaleGroup.of(article));
            }
        }
        return groups;
    }

    /** By its own id, or by that of one of its sizes. */
    public Optional<SaleGroup> group(String id) {
        Optional<Sale> sale = sale(id);
        return campaign(sale.map(Sale::campaignId).orElse(id))
                .filter(campaign -> campaign.kind() == CampaignKind.SIZES
                        && !campaign.sales().isEmpty())
                .map(SaleGroup::of)
                .or(() -> sale.map(SaleGroup::of));
    }

    /** The product's name, with the size if there is one. */
    public static String title(Sale sale) {
        return title(sale.name(), sale.option());
    }

    public static String title(String name, @Nullable String option) {
        return option == null ? name : name + " · " + option;
    }

    public static boolean hasStarted(Sale sale, Instant now) {
        return sale.state() != SaleState.DRAFT
                && (sale.state() == SaleState.ENDED || !sale.startsAt().isAfter(now));
    }

    private static int urgency(Sale sale) {
        return switch (sale.state()) {
            case LOBBY, OPEN -> 0;
            case SOLD_OUT, PAUSED, DRAWING -> 1;
            case SCHEDULED -> 2;
            case DRAFT -> 3;
            case ENDED -> 4;
        };
    }
}
