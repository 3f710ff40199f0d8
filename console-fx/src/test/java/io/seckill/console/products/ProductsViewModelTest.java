package io.seckill.console.products;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.Desk;
import io.seckill.console.form.Form;
import io.seckill.console.work.Pager;
import io.seckill.model.Problem;
import io.seckill.model.client.ProductsApi;
import io.seckill.model.product.Product;
import io.seckill.model.product.ProductEdit;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProductsViewModelTest {
    @TempDir
    Path folder;

    private final Desk desk = new Desk();
    private final ProductsViewModel model = new ProductsViewModel(desk.workspace());
    private final ProductsApi products = desk.workspace().client().products();

    @AfterEach
    void leave() {
        desk.close();
    }

    @Test
    void anEditLeavesAloneTheStockThatMovedMeanwhile() {
        Product product = desk.product(10);
        Form form = model.edit(product).form();
        products.edit(product.id(), new ProductEdit(null, null, null, null, null, 7, null));
        Desk.type(form, "name", "Renamed");
        desk.send(form);
        assertThat(products.get(product.id()))
                .extracting(Product::name, Product::stock)
                .containsExactly("Renamed", 7);
    }

    @Test
    void aRefusedPictureKeepsTheFormAndMakesNoSecondProduct() throws IOException {
        ProductEditor editor = model.create();
        Map.of("name", "Lamp", "sku", "LAMP-1", "stock", "3", "priceMinor", "20")
                .forEach((id, text) -> Desk.type(editor.form(), id, text));
        desk.desktop().willChoose(Files.writeString(folder.resolve("lamp.png"), "no picture"));
        editor.choosePicture();
        desk.attempt(editor.form());
        assertThat(editor.form().closed().get()).isFalse();

        editor.removePicture();
        desk.send(editor.form());
        assertThat(products.list("LAMP-1", false, null).items()).hasSize(1);
    }

    @Test
    void anImportShowsFaultsByRowUntilTheEncodingIsRight() throws IOException {
        Path file = Files.writeString(
                folder.resolve("tea.csv"),
                "sku,name,price,currency,stock\nTEA-1,龙井茶,12.50,CNY,5\n",
                Charset.forName("GBK"));
        desk.desktop().willChoose(file);
        ProductImport upload = model.startImport().orElseThrow();
        desk.until(() -> !upload.preview().loading().get());
        assertThat(ProductImport.faults(upload.preview().failure().get()))
                .extracting(Problem.RowFault::row)
                .containsExactly(2);
        desk.attempt(upload.form());
        assertThat(upload.form().closed().get()).isFalse();

        upload.encoding().chosen().set("GBK");
        desk.until(() -> upload.preview().get().isPresent());
        assertThat(products.list("TEA-1", false, null).items()).isEmpty();
        desk.send(upload.form());
        assertThat(products.list("TEA-1", false, null).items())
                .extracting(Product::name)
                .containsExactly("龙井茶");
    }

    @Test
    void pagesForwardAndBack() {
        String rows = IntStream.range(0, 250)
                .mapToObj(i -> "PAGED-" + i + ",Paged,1,EUR,1\n")
                .collect(Collectors.joining());
        products.importCsv(("sku,name,price,currency,stock\n" + rows).getBytes(UTF_8), null, false);
        Pager<Product> pager = model.products();
        List<Product> first = turn(() -> model.words().set("paged"));
        assertThat(turn(pager::next)).isNotEmpty().doesNotContainAnyElementsOf(first);
        assertThat(turn(pager::previous)).isEqualTo(first);
    }

    private List<Product> turn(Runnable action) {
        action.run();
        desk.until(() -> !model.products().shown().loading().get());
        return model.products().items();
    }

    @Test
    void aPriceIsSavedWithTheCurrencyThatItWasTypedIn() {
        Product product = desk.product(10);
        Form stale = model.edit(product).form();
        Form form = model.edit(product).form();
        Desk.type(form, "currency", "USD");
        desk.send(form);
        assertThat(products.get(product.id()))
                .extracting(Product::priceMinor, Product::currency)
                .containsExactly(10_000L, "USD");

        Desk.type(stale, "priceMinor", "90");
        desk.send(stale);
        assertThat(products.get(product.id()))
                .extracting(Product::priceMinor, Product::currency)
                .containsExactly(9000L, "EUR");
    }
}
