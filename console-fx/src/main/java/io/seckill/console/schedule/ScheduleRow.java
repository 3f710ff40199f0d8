package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.session.SaleBook;
import io.seckill.console.text.Formats;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.Sale;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A line of the timeline: a campaign, one of its time slots, or a sale. */
record ScheduleRow(
        Kind kind,
        String key,
        String title,
        int depth,
        @Nullable Campaign campaign,
        List<Sale> sales) {
    enum Kind {
        CAMPAIGN,
        SLOT,
        SALE
    }

    /** Each campaign stands where its most urgent sale would, and is shown whole. */
    static List<ScheduleRow> of(SaleBook book, Predicate<Sale> wanted, boolean withEmptyCampaigns) {
        Map<String, Campaign> unlisted = new LinkedHashMap<>();
        book.campaigns().forEach(campaign -> unlisted.put(campaign.id(), campaign));
        List<ScheduleRow> rows = new ArrayList<>();
        for (Sale sale : book.sales().stream().filter(wanted).toList()) {
            if (sale.campaignId() == null) {
                rows.add(sale(sale, 0, null));
            } else if (unlisted.containsKey(sale.campaignId())) {
                addCampaign(rows, unlisted.remove(sale.campaignId()));
            }
        }
        unlisted.values().stream()
                .filter(campaign -> withEmptyCampaigns && campaign.sales().isEmpty())
                .forEach(campaign -> addCampaign(rows, campaign));
        return rows;
    }

    private static void addCampaign(List<ScheduleRow> rows, Campaign campaign) {
        rows.add(new ScheduleRow(Kind.CAMPAIGN, campaign.id(), campaign.name(), 0, campaign, campaign.sales()));
        if (campaign.kind() == CampaignKind.SIZES) {
            campaign.sales().forEach(size -> rows.add(sale(size, 1, campaign)));
            return;
        }
        campaign.sales().stream()
                .collect(Collectors.groupingBy(Sale::startsAt, TreeMap::new, Collectors.toList()))
                .forEach((start, sales) -> {
                    String title = tr("%s slot", Formats.time(start, ZoneId.systemDefault()));
                    rows.add(new ScheduleRow(Kind.SLOT, campaign.id() + start, title, 1, campaign, sales));
                    sales.forEach(sale -> rows.add(sale(sale, 2, campaign)));
                });
    }

    private static ScheduleRow sale(Sale sale, int depth, @Nullable Campaign campaign) {
        return new ScheduleRow(Kind.SALE, sale.id(), SaleBook.title(sale), depth, campaign, List.of(sale));
    }

    Optional<Sale> sale() {
        return sales.stream().filter(sale -> kind == Kind.SALE).findFirst();
    }

    boolean has(Predicate<Sale> condition) {
        return sales.stream().anyMatch(condition);
    }

    boolean isSizes() {
        return campaign != null && campaign.kind() == CampaignKind.SIZES;
    }
}
