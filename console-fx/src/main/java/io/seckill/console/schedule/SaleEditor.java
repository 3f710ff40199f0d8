package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Choice;
import io.seckill.console.form.Entry;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.model.client.SalesApi;
import io.seckill.model.product.Product;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.CampaignEdit;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.NewCampaign;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The form of one sale, or of one article in several sizes, which is a campaign with a sale for each. */
final class SaleEditor {
    /** What the form comes to, as far as it is filled in. */
    record Summary(
            String discount,
            String frozen,
            String value,
            String startThere,
            String startHere,
            String length,
            String waitlist) {}

    /** A campaign of time slots that a single sale can join; an empty id is none. */
    record Membership(String campaignId, String name) {}

    private final Workspace workspace;
    private final Form form;
    private final SaleTerms terms;
    private final Choice<Membership> membership;
    private final Entry<String> articleName;
    private final ObservableList<Article> articles = FXCollections.observableArrayList();
    private final ReadOnlyObjectWrapper<Summary> summary = new ReadOnlyObjectWrapper<>();
    private final @Nullable Campaign sizes;
    private final boolean fresh;
    private boolean drafting;

    /** @param sales those to edit, each with its product; empty for a new one */
    SaleEditor(Workspace workspace, Map<Sale, Product> sales, @Nullable Campaign campaign, Runnable saved) {
        this.workspace = workspace;
        fresh = sales.isEmpty();
        sizes = campaign != null && campaign.kind() == CampaignKind.SIZES ? campaign : null;
        form = workspace.form(fresh ? tr("New sale") : tr("Edit sale"));
        NewSale initial = sales.keySet().stream()
                .findFirst()
                .map(SaleTerms::of)
                .orElseGet(() -> SaleTerms.usual(workspace.connection().now(), ZoneId.systemDefault()));
        terms = new SaleTerms(form, initial, workspace.connection()::now);
        membership = membership(campaign);
        articleName = form.text("name", tr("Name of the article"), sizes == null ? null : sizes.name(), 200);
        articleName.shownWhen(this::inSizes);
        sales.forEach((sale, product) -> join(product, sale));
        form.require(() -> {
            if (articles.isEmpty()) {
                throw new Invalid(tr("Add the product to sell."));
            }
        });
        form.onChange(() -> summary.set(summarise()));
        boolean unscheduled = sales.keySet().stream().allMatch(sale -> sale.state() == SaleState.DRAFT);
        if (unscheduled) {
            form.action(
                    "save-draft", tr("Save as a draft"), () -> drafting = true, () -> save(true), done -> saved.run());
        }
        form.action(
                "submit",
                unscheduled ? tr("Schedule the sale") : tr("Save"),
                () -> drafting = false,
                () -> save(false),
                done -> saved.run());
    }

    private Choice<Membership> membership(@Nullable Campaign campaign) {
        List<Membership> options = new ArrayList<>(List.of(new Membership("", tr("None"))));
        workspace.saleBook().campaigns().stream()
                .filter(other -> other.kind() == CampaignKind.SLOTS)
                .forEach(other -> options.add(new Membership(other.id(), other.name())));
        Membership chosen = options.stream()
                .filter(option -> campaign != null && option.campaignId().equals(campaign.id()))
                .findFirst()
                .orElse(options.get(0));
        Choice<Membership> choice = form.choice("campaignId", tr("Campaign"), options, chosen, Membership::name);
        choice.lockedIf(!fresh).shownWhen(() -> !inSizes());
        return choice;
    }

    /** A sale that exists by itself cannot turn into sizes. */
    boolean takesMoreProducts() {
        return fresh || sizes != null;
    }

    void add(List<Product> products) {
        for (Product product : products) {
            if (articles.stream().noneMatch(article -> article.product().id().equals(product.id()))) {
                join(product, null);
            }
        }
        form.changed();
    }

    void remove(Article article) {
        articles.remove(article);
        List.of(article.size(), article.price(), article.units()).forEach(form::remove);
        form.changed();
    }

    void startNow() {
        ZonedDateTime now = workspace
                .connection()
                .now()
                .truncatedTo(ChronoUnit.MINUTES)
                .atZone(terms.zone.valueOr(ZoneId.systemDefault()));
        terms.start.set(now);
    }

    private void join(Product product, @Nullable Sale sale) {
        Article article = new Article(form, product, sale, articles, this::inSizes, () -> !drafting);
        // Sizes mostly cost the same, so those that did follow the first one as it is typed.
        article.price().text().subscribe((before, after) -> {
            if (articles.indexOf(article) == 0) {
                articles.stream()
                        .filter(article::sharesCurrency)
                        .map(other -> other.price().text())
                        .filter(text -> text.get().equals(before))
                        .forEach(text -> text.set(after));
            }
        });
        articles.add(article);
    }

    private boolean inSizes() {
        return sizes != null || articles.size() > 1;
    }

    private boolean save(boolean draft) {
        SalesApi api = workspace.client().sales();
        if (sizes == null && inSizes()) {
            List<NewSale> all = articles.stream()
                    .map(article -> terms.applyTo(article, null, draft))
                    .toList();
            api.createCampaign(new NewCampaign(articleName.value(), CampaignKind.SIZES, null, null, all));
            return true;
        }
        if (sizes != null) {
            // A limit that was set apart from the units per shopper stays until those are changed.
            boolean sameQuantity =
                    sizes.sales().stream().allMatch(size -> size.maxQuantity() == terms.maxQuantity.value());
            Integer limit = sameQuantity ? sizes.campaignLimit() : terms.maxQuantity.value();
            api.editCampaign(sizes.id(), new CampaignEdit(articleName.value(), sizes.slotLimit(), limit));
        }
        String campaignId = sizes != null ? sizes.id() : membership.value().campaignId();
        for (Article article : articles) {
            NewSale next = terms.applyTo(article, campaignId.isEmpty() ? null : campaignId, draft);
            Sale stored = article.stored();
            article.storedAs(stored == null ? api.create(next) : api.edit(stored.id(), next));
        }
        return true;
    }

    private Summary summarise() {
        Optional<Instant> start = terms.start.instant();
        ZoneId there = terms.zone.valueOr(ZoneId.systemDefault());
        long units = articles.stream()
                .mapToLong(article -> article.units().valueOr(0))
                .sum();
        long free = articles.stream().mapToLong(Article::free).sum();
        return new Summary(
                discount(),
                units == 0 ? Formats.NONE : tr("%s of %s units", Formats.count(units), Formats.count(free)),
                value(),
                start.map(at -> Formats.dateTime(at, there) + "\n" + there.getId())
                        .orElse(Formats.NONE),
                start.map(at -> Formats.dateTime(at) + "\n"
                                + ZoneId.systemDefault().getId())
                        .orElse(Formats.NONE),
                start.flatMap(from -> terms.end.instant().map(to -> Formats.length(Duration.between(from, to))))
                        .orElse(Formats.NONE),
                terms.waitlistCloses().map(at -> Formats.dateTime(at, there)).orElse(""));
    }

    private String discount() {
        DoubleSummaryStatistics shares = articles.stream()
                .flatMap(article -> article.discount().stream())
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
        if (shares.getCount() == 0) {
            return Formats.NONE;
        }
        if (shares.getMin() < 0) {
            return tr("%s dearer", Formats.percent(-shares.getMin()));
        }
        String least = Formats.percent(shares.getMin());
        String most = Formats.percent(shares.getMax());
        return tr("%s off", least.equals(most) ? most : least + " – " + most);
    }

    private String value() {
        Map<String, Long> byCurrency = articles.stream()
                .collect(Collectors.groupingBy(
                        article -> article.product().currency(),
                        TreeMap::new,
                        Collectors.summingLong(article ->
                                article.price().valueOr(0L) * article.units().valueOr(0))));
        return Formats.orNone(byCurrency.entrySet().stream()
                .map(sum -> Formats.money(sum.getValue(), sum.getKey()))
                .collect(Collectors.joining(" + ")));
    }

    Form form() {
        return form;
    }

    SaleTerms terms() {
        return terms;
    }

    Choice<Membership> membership() {
        return membership;
    }

    Entry<String> articleName() {
        return articleName;
    }

    ObservableList<Article> articles() {
        return articles;
    }

    ReadOnlyObjectProperty<Summary> summary() {
        return summary.getReadOnlyProperty();
    }
}
