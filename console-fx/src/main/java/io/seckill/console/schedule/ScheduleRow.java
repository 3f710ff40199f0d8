package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.session.SaleBook;
import io.seckill.console.session.SaleGroup;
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

/** A line of the timeline: a campaign, one of its time slots, or a sale, which may be an article in all its sizes. */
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
        Map<String, Campaign> toList = new LinkedHashMap<>();
        book.campaigns().forEach(campaign -> toList.put(campaign.id(), campaign));
        List<ScheduleRow> rows = new ArrayList<>();
        for (SaleGroup group : book.groups()) {
            Sale sale = group.lead();
            if (past != (sale.state() == SaleState.ENDED)) {
                continue;
            }
            Campaign campaign = toList.get(sale.campaignId());
            if (sale.campaignId() == null || group.isArticle()) {
                if (sought.test(group.title()) || group.has(found)) {
                    rows.add(sale(group, 0, campaign));
                }
            } else if (campaign != null && (sought.test(campaign.name()) || found.test(sale))) {
                toList.remove(campaign.id());
                addCampaign(rows, campaign, sought.test(campaign.name()) ? any -> true : found);
            }
        }
        toList.values().stream()
                .filter(campaign -> !past
                        && campaign.kind() == CampaignKind.SLOTS
                        && campaign.sales().isEmpty()
                        && sought.test(campaign.name()))
                .forEach(campaign -> addCampaign(rows, campaign, found));
        return rows;
    }

    private static void addCampaign(List<ScheduleRow> rows, Campaign campaign, Predicate<Sale> listed) {
        rows.add(new ScheduleRow(Kind.CAMPAIGN, campaign.id(), campaign.name(), 0, campaign, campaign.sales()));
        campaign.sales().stream()
                .filter(listed)
                .collect(Collectors.groupingBy(Sale::startsAt, TreeMap::new, Collectors.toList()))
                .forEach((start, sales) -> {
                    String title = tr("%s slot", Formats.time(start, ZoneId.systemDefault()));
                    rows.add(new ScheduleRow(Kind.SLOT, campaign.id() + start, title, 1, campaign, sales));
                    sales.forEach(sale -> rows.add(sale(SaleGroup.of(sale), 2, campaign)));
                });
    }

    static ScheduleRow sale(SaleGroup group, int depth, @Nullable Campaign campaign) {
        return new ScheduleRow(Kind.SALE, group.id(), group.title(), depth, campaign, group.sales());
    }

    Optional<SaleGroup> group() {
        return kind == Kind.SALE ? Optional.of(new SaleGroup(key, title, sales)) : Optional.empty();
    }

    /** For an article, the size that stands for it. */
    Optional<Sale> sale() {
        return group().map(SaleGroup::lead);
    }

    boolean has(Predicate<Sale> condition) {
        return sales.stream().anyMatch(condition);
    }

    /** Whether its key is a campaign's, which an article's is too. */
    boolean isWholeCampaign() {
        return campaign != null && campaign.id().equals(key);
    }
}
