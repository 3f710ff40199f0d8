package io.seckill.console.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.seckill.console.fixture.Desk;
import io.seckill.console.form.Choice;
import io.seckill.console.form.Form;
import io.seckill.console.text.Formats;
import io.seckill.model.client.AdminClient;
import io.seckill.model.product.Article;
import io.seckill.model.product.NewArticle;
import io.seckill.model.product.Product;
import io.seckill.model.product.ProductEdit;
import io.seckill.model.product.VariantEdit;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SaleEditorTest {
    private final Desk desk = new Desk();
    private final SaleEditor editor = new SaleEditor(desk.workspace(), SaleEditor.Stored.NOTHING, null, () -> {});
    private final Form form = editor.form();
    private final ScheduleViewModel schedule = new ScheduleViewModel(desk.workspace());

    @AfterEach
    void leave() {
        desk.close();
    }

    @Test
    void refusesATimeThatTheZoneSkips() {
        startInBerlin("2036-03-30", "02:30");
        assertThat(Desk.field(form, "startsAt").error().get()).contains("does not exist", "02:00", "03:00");
        assertThat(editor.summary().get().startThere()).isEqualTo(Formats.NONE);
    }

    @ParameterizedTest
    @CsvSource({"0, 2036-10-26T00:30:00Z", "1, 2036-10-26T01:30:00Z"})
    void asksWhichOfTwoEqualTimesIsMeant(int occurrence, Instant expected) {
        Product product = add(5, "10", "5");
        startInBerlin("2036-10-26", "02:30");
        desk.attempt(form);
        Choice<ZoneOffset> which = editor.terms().start.occurrence();
        assertThat(which.error().get()).isEqualTo("Choose one");

        which.chosen().set(which.options().get(occurrence));
        desk.send(form);
        assertThat(salesOf(product))
                .singleElement()
                .extracting(Sale::startsAt, Sale::zone)
                .containsExactly(expected, "Europe/Berlin");
    }

    @Test
    void severalProductsBecomeSizesThatAreEditedTogether() {
        Product small = add(10, "60", "4");
        Product large = add(10, "70", "6");
        Desk.type(form, "size-" + small.sku(), "M");
        Desk.type(form, "size-" + large.sku(), "M");
        assertThat(Desk.field(form, "size-" + large.sku()).error().get()).isEqualTo("Used twice");
        Desk.type(form, "size-" + large.sku(), "L");

        startInBerlin("2036-06-01", "20:00");
        assertThat(editor.summary().get())
                .extracting(SaleEditor.Summary::discount, SaleEditor.Summary::frozen)
                .containsExactly("30% – 40% off", "10 of 20 units");
        desk.send(form);

        Form again = edit(salesOf(large).get(0).id());
        Desk.type(again, "units-" + large.sku(), "10");
        Desk.type(again, "startsAt", "21:00");
        desk.send(again);
        Campaign sizes =
                desk.workspace().client().sales().campaign(salesOf(small).get(0).campaignId());
        assertThat(sizes.kind()).isEqualTo(CampaignKind.SIZES);
        assertThat(sizes.sales()).extracting(Sale::stock).containsExactlyInAnyOrder(4, 10);
        assertThat(sizes.sales()).extracting(Sale::startsAt).containsOnly(Instant.parse("2036-06-01T19:00:00Z"));
    }

    @Test
    void aFairStartIsSuggestedForScarceGoodsAndItsLobbyMovesWithTheStart() {
        Product small = add(1000, "60", "600");
        assertThat(editor.summary().get().suggestsFairStart()).isFalse();
        Desk.type(form, "units-" + small.sku(), "40");
        Product large = add(10, "60", "6");
        Desk.type(form, "size-" + small.sku(), "M");
        Desk.type(form, "size-" + large.sku(), "L");
        assertThat(editor.summary().get().suggestsFairStart()).isTrue();
        editor.useFairStart();
        editor.startNow();
        assertThat(Desk.field(form, "lobbyOpensAt").valueOrNull()).isNull();
        startInBerlin("2036-06-01", "20:00");
        Desk.type(form, "lobbyOpensAt", "30");
        Desk.type(form, "access.householdLimit", "2");
        desk.send(form);

        Form again = edit(salesOf(large).getFirst().id());
        Desk.type(again, "startsAt", "19:00");
        Desk.type(again, "claimSeconds", "45");
        desk.send(again);
        assertThat(List.of(salesOf(small).getFirst(), salesOf(large).getFirst()))
                .extracting(Sale::lobbyOpensAt, Sale::claimSeconds)
                .containsOnly(tuple(Instant.parse("2036-06-01T16:30:00Z"), 45));
        assertThat(desk.workspace()
                        .client()
                        .sales()
                        .access(salesOf(large).getFirst().id())
                        .access()
                        .householdLimit())
                .isEqualTo(2);
    }

    @Test
    void severalArticlesAreScheduledAtOnceAndEachIsOneRowThatCanBeCopied() {
        List<Product> shirt = article("S", "M", "L").current();
        List<Product> cap = article("One", "Two").current();
        Desk.type(form, "percent-off", "40");
        Desk.type(form, "units-" + shirt.getFirst().sku(), "0");
        Desk.type(form, "price-" + cap.getFirst().sku(), "12");
        startInBerlin("2036-06-01", "20:00");
        desk.send(form);

        ScheduleRow row = row(salesOf(shirt.getLast()).getFirst().id());
        assertThat(row.sales())
                .extracting(Sale::option, Sale::priceMinor, Sale::stock)
                .containsExactly(tuple("M / Sand", 3000L, 8), tuple("L / Sand", 3000L, 8));
        assertThat(salesOf(cap.getLast())).extracting(Sale::priceMinor).containsExactly(1200L);
        assertThat(schedule.rows().get())
                .filteredOn(other -> other.has(row.sales()::contains))
                .containsExactly(row);

        schedule.copy(row);
        Desk.type(desk.form(), "startsAt-date", "2036-11-01");
        desk.send(desk.form());
        assertThat(row(salesOf(shirt.getLast()).getFirst().id()).sales())
                .extracting(Sale::state, Sale::startsAt)
                .containsExactlyElementsOf(
                        Collections.nCopies(2, tuple(SaleState.DRAFT, Instant.parse("2036-11-01T19:00:00Z"))));
    }

    @Test
    void aRunningSaleHasItsPriceAndItsGuestsCorrected() {
        Product medium = article("M", "L").current().getFirst();
        Desk.type(form, "price-" + medium.sku(), "30");
        editor.startNow();
        editor.terms().access.restricted.on().set(true);
        desk.attempt(form);
        assertThat(form.error().get()).contains("nobody can enter");
        Desk.type(form, "guests", "one@example.com; nobody");
        desk.attempt(form);
        assertThat(Desk.field(form, "guests").error().get()).contains("nobody");
        Desk.type(form, "guests", "one@example.com");
        desk.send(form);
        Sale before = salesOf(medium).getFirst();

        Form again = edit(before.id());
        assertThat(Desk.field(again, "units-" + medium.sku()).isLocked()).isTrue();
        Desk.type(again, "price-" + medium.sku(), "25");
        Desk.type(again, "guests", "one@example.com\ntwo@example.com");
        desk.send(again);

        assertThat(salesOf(medium)).hasSize(1);
        assertThat(row(before.id()).sales())
                .extracting(Sale::priceMinor, Sale::endsAt, Sale::hasGuestList)
                .containsExactlyElementsOf(Collections.nCopies(2, tuple(2500L, before.endsAt(), true)));
        assertThat(desk.workspace().client().sales().access(before.id()).guests())
                .isEqualTo(2);
    }

    @Test
    void aDrawGetsItsLongerWindowAndKeepsItsTermsThroughAnEdit() {
        Product product = add(5, "10", "5");
        startInBerlin("2036-06-01", "20:00");
        editor.terms().allocation.chosen().set(Allocation.DRAW);
        Desk.type(form, "outsideSource", "The lottery of 31 December");
        desk.send(form);
        Sale draw = salesOf(product).get(0);
        assertThat(draw.paymentWindowSeconds()).isEqualTo(24 * 3600);
        assertThat(draw.outsideSource()).isEqualTo("The lottery of 31 December");

        desk.send(edit(draw.id()));
        assertThat(salesOf(product)).containsExactly(draw);
    }

    @Test
    void onlyADraftMayPlanMoreThanIsAvailable() {
        Product product = add(5, "10", "6");
        startInBerlin("2036-06-01", "20:00");
        desk.attempt(form);
        assertThat(salesOf(product)).isEmpty();

        form.actions().get(0).perform().run();
        desk.until(form.closed()::get);
        assertThat(salesOf(product))
                .singleElement()
                .extracting(Sale::state, Sale::stock)
                .containsExactly(SaleState.DRAFT, 6);
    }

    @Test
    void aPriceIsNeverCarriedIntoAnotherCurrency() {
        Product euro = add(5, "30", "1");
        Product yen = reprice(desk.product(5), "JPY");
        editor.add(List.of(yen), true);
        Desk.type(form, "price-" + euro.sku(), "");
        Desk.type(form, "price-" + euro.sku(), "31");
        Lot lot = editor.lots().getFirst();
        assertThat(lot.lines().getLast().price().text().get()).isEmpty();
        editor.remove(lot, List.of(lot.lines().getLast()));
        startInBerlin("2036-06-01", "20:00");
        reprice(euro, "JPY");
        desk.attempt(form);
        assertThat(form.error().get()).contains("is in EUR");

        form.actions().get(0).perform().run();
        desk.until(form.closed()::get);
        Form again = edit(salesOf(euro).getFirst().id());
        desk.attempt(again);
        assertThat(Desk.field(again, "price-" + euro.sku()).error().get()).isNotEmpty();
        Desk.type(again, "price-" + euro.sku(), "4500");
        desk.send(again);
        assertThat(salesOf(euro))
                .singleElement()
                .extracting(Sale::priceMinor, Sale::currency)
                .containsExactly(4500L, "JPY");
    }

    private Product reprice(Product product, String currency) {
        return desk.workspace()
                .client()
                .products()
                .edit(product.id(), new ProductEdit(null, null, null, 9000L, currency, null, null));
    }

    private ScheduleRow row(String saleId) {
        desk.workspace().reloadSales();
        desk.until(() -> !desk.workspace().sales().loading().get());
        return schedule.rowOf(saleId).orElseThrow();
    }

    private Article article(String... sizes) {
        List<VariantEdit> variants = Stream.of(sizes)
                .map(size -> VariantEdit.fresh(size + UUID.randomUUID(), size, "Sand", 5000, 8))
                .toList();
        Article article = desk.workspace().client().products().create(new NewArticle("Shirt", "", "EUR", variants));
        editor.add(article.current(), false);
        return article;
    }

    private Form edit(String saleId) {
        List<SaleEditor> opened = new ArrayList<>();
        schedule.edit(row(saleId), opened::add);
        desk.until(() -> !opened.isEmpty());
        return opened.get(0).form();
    }

    private Product add(int stock, String price, String units) {
        Product product = desk.product(stock);
        editor.add(List.of(product), true);
        Desk.type(form, "price-" + product.sku(), price);
        Desk.type(form, "units-" + product.sku(), units);
        return product;
    }

    private void startInBerlin(String date, String time) {
        Desk.type(form, "zone", "Europe/Berlin");
        Desk.type(form, "startsAt-date", date);
        Desk.type(form, "startsAt", time);
        Desk.type(form, "endsAt-date", "2036-12-31");
    }

    private List<Sale> salesOf(Product product) {
        return AdminClient.all(desk.workspace().client().sales()::list).stream()
                .filter(sale -> product.id().equals(sale.productId()))
                .toList();
    }
}
