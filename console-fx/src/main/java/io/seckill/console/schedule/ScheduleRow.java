package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.session.SaleBook;
import io.seckill.console.text.Formats;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

    /**
     * Each campaign stands where its most urgent sale would. It lists all of its sales if its own name is {@code sought},
     * and otherwise those whose name, SKU or id is.
     */
    static List<ScheduleRow> of(SaleBook book, boolean past, Predicate<String> sought) {
        Predicate<Sale> found =
                sale -> Stream.of(SaleBook.title(sale), sale.sku(), sale.id()).anyMatch(sought);
        Map<String, Campaign> unlisted = new LinkedHashMap<>();
        book.campaigns().forEach(campaign -> unlisted.put(campaign.id(), campaign));
        List<ScheduleRow> rows = new ArrayList<>();
        for (Sale sale : book.sales()) {
            if (past != (sale.state() == SaleState.ENDED)) {
                continue;
            }
            Campaign campaign = unlisted.get(sale.campaignId());
            if (sale.campaignId() == null && found.test(sale)) {
                rows.add(sale(sale, 0, null));
            } else if (campaign != null && (sought.test(campaign.name()) || found.test(sale))) {
                unlisted.remove(campaign.id());
                addCampaign(rows, campaign, sought.test(campaign.name()) ? any -> true : found);
            }
        }
        unlisted.values().stream()
                .filter(campaign -> !past && campaign.sales().isEmpty() && sought.test(campaign.name()))
                .forEach(campaign -> addCampaign(rows, campaign, found));
        return rows;
    }

    private static void addCampaign(List<ScheduleRow> rows, Campaign campaign, Predicate<Sale> listed) {
        rows.add(new ScheduleRow(Kind.CAMPAIGN, campaign.id(), campaign.name(), 0, campaign, campaign.sales()));
        Stream<Sale> shown = campaign.sales().stream().filter(listed);
        if (campaign.kind() == CampaignKind.SIZES) {
            shown.forEach(size -> rows.add(sale(size, 1, campaign)));
            return;
        }
        shown.collect(Collectors.groupingBy(Sale::startsAt, TreeMap::new, Collectors.toList()))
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
