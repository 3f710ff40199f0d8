package io.seckill.console.session;

import io.seckill.console.text.Formats;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.Sale;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a merchant thinks of as one sale: a sale, or all the sizes of an article. */
public record SaleGroup(String id, String title, List<Sale> sales) {
    public static SaleGroup of(Sale sale) {
        return new SaleGroup(sale.id(), SaleBook.title(sale), List.of(sale));
    }

    /** For a campaign of sizes that has at least one. */
    public static SaleGroup of(Campaign article) {
        return new SaleGroup(article.id(), article.name(), article.sales());
    }

    /** The sale whose state and times stand for all: one that is open before one that is sold out, and so on. */
    public Sale lead() {
        return Collections.min(sales, SaleBook.BY_URGENCY);
    }

    public boolean isArticle() {
        return sales.getFirst().campaignKind() == CampaignKind.SIZES;
    }

    public boolean has(Predicate<Sale> condition) {
        return sales.stream().anyMatch(condition);
    }

    /** Such as {@code €19.00} or {@code €19.00 – €24.00}. */
    public String price(ToLongFunction<Sale> minor) {
        return Stream.of(
                        Collections.min(sales, Comparator.comparingLong(minor)),
                        Collections.max(sales, Comparator.comparingLong(minor)))
                .map(sale -> Formats.money(minor.applyAsLong(sale), sale.currency()))
                .distinct()
                .collect(Collectors.joining(" – "));
    }
}
