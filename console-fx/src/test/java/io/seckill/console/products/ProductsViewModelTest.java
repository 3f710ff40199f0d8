package io.seckill.console.products;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.seckill.console.fixture.Desk;
import io.seckill.console.form.Form;
import io.seckill.console.imports.FileImport;
import io.seckill.console.work.Pager;
import io.seckill.model.Problem;
import io.seckill.model.client.ProductsApi;
import io.seckill.model.product.Article;
import io.seckill.model.product.ImportResult;
import io.seckill.model.product.NewArticle;
import io.seckill.model.product.Product;
import io.seckill.model.product.ProductEdit;
import io.seckill.model.product.VariantEdit;
import io.seckill.server.catalog.Photos;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProductsViewModelTest {
    @TempDir
    Path folder;

    private final Desk desk = new Desk();
    private final ProductsViewModel model = new ProductsViewModel(desk.workspace());
    private final ProductsApi products = desk.workspace().client().products();

    private Form edit(Product product) {
        return model.edit(products.article(product.articleId())).form();
    }

    @Test
    void theGridAddsRenamesAndArchivesVariants() {
        ArticleEditor editor = model.create();
        Map.of("name", "Vest", "sku", "VEST", "priceMinor", "20", "sizes", "S,Medium, L", "colours", "Red")
                .forEach((id, text) -> Desk.type(editor.form(), id, text));
        Map.of("stock-S-Red", "1", "stock-Medium-Red", "2", "stock-L-Red", "3", "price-of-L-Red", "25")
                .forEach((id, text) -> Desk.type(editor.form(), id, text));
        desk.send(editor.form());

        Form form = model.edit(products.articles("VEST", false, null).items().getFirst())
                .form();
        Desk.type(form, "sizes", "S, M");
        Desk.type(form, "colours", "Red, Blue");
        Desk.type(form, "stock-S-Blue", "7");
        desk.send(form);

        assertThat(products.articles("VEST", false, null).items().getFirst().variants())
                .extracting(Product::sku, Product::option, Product::stock, Product::priceMinor, Product::archived)
                .containsExactly(
                        tuple("VEST-S-Red", "S / Red", 1, 2000L, false),
                        tuple("VEST-S-Blue", "S / Blue", 7, 2000L, false),
                        tuple("VEST-Medium-Red", "M / Red", 2, 2000L, false),
                        tuple("VEST-L-Red", "L / Red", 3, 2500L, true));
    }

    @Test
    void aFolderOfPhotosIsMatchedByNameAndOneThatIsRefusedHoldsUpNoOther() throws IOException {
        Article parka = products.create(new NewArticle(
                "Parka Été",
                "",
                "EUR",
                List.of(VariantEdit.fresh("PK7-S", "S", "", 1, 1), VariantEdit.fresh("PK7-M", "M", "", 1, 1))));
        Article hood = products.create(
                new NewArticle("Parka Été hood", "", "EUR", List.of(VariantEdit.fresh("HOOD-77", "", "", 1, 1))));
        List<String> names = List.of(
                "IMG_0077.JPG", "parka ete/IMG_1.jpg", "parka-ete-hood_2.jpg", "pk7 back.jpg", ".pk7.jpg", "pk7.txt");
        Files.createDirectory(folder.resolve("parka ete"));
        for (int i = 0; i < names.size(); i++) {
            Files.write(folder.resolve(names.get(i)), Photos.noise("jpeg", 8, 8, i));
        }
        Files.write(folder.resolve("pk7.heic"), new byte[12]);
        desk.desktop().willChoose(folder);

        PhotoFolder photos = model.startPhotos().orElseThrow();
        desk.until(() -> photos.found().get().isPresent());
        assertThat(photos.summary().get()).isEqualTo("4 of 5 photos have a product");
        photos.found().get().orElseThrow().photos().getFirst().article().set(Optional.of(hood));
        desk.attempt(photos.form());

        assertThat(photos.form().error().get()).startsWith("4 added, 1 refused");
        assertThat(photos.found().get().orElseThrow().photos())
                .anyMatch(photo -> photo.outcome().get().contains("Export pk7.heic as JPEG"));
        assertThat(Stream.of(parka, hood))
                .allMatch(
                        article -> products.article(article.id()).pictureUrls().size() == 2);
    }

    @AfterEach
    void leave() {
        desk.close();
    }

    @Test
    void anEditLeavesAloneTheStockThatMovedMeanwhile() {
        Product product = desk.product(10);
        Form form = edit(product);
        products.edit(product.id(), new ProductEdit(null, null, null, null, null, 7, null));
        Desk.type(form, "name", "Renamed");
        desk.send(form);
        assertThat(products.get(product.id()))
                .extracting(Product::name, Product::stock)
                .containsExactly("Renamed", 7);
    }

    @Test
    void aRefusedPictureKeepsTheFormAndMakesNoSecondProduct() throws IOException {
        ArticleEditor editor = model.create();
        Map.of("name", "Lamp", "sku", "LAMP-1", "stock", "3", "priceMinor", "20")
                .forEach((id, text) -> Desk.type(editor.form(), id, text));
        desk.desktop().willChoose(Files.writeString(folder.resolve("lamp.png"), "no picture"));
        editor.pictures().choose();
        desk.attempt(editor.form());
        assertThat(editor.form().closed().get()).isFalse();

        editor.pictures().remove(editor.pictures().shown().get().getFirst());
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
        FileImport<ImportResult> upload = model.startImport().orElseThrow().file();
        desk.until(() -> !upload.preview().loading().get());
        assertThat(upload.faults()).extracting(Problem.RowFault::row).containsExactly(2);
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
        Pager<Article> pager = model.products();
        List<Article> first = turn(() -> model.words().set("paged"));
        assertThat(turn(pager::next)).isNotEmpty().doesNotContainAnyElementsOf(first);
        assertThat(turn(pager::previous)).isEqualTo(first);
    }

    private List<Article> turn(Runnable action) {
        action.run();
        desk.until(() -> !model.products().shown().loading().get());
        return model.products().items();
    }

    @Test
    void aPriceIsSavedWithTheCurrencyThatItWasTypedIn() {
        Product product = desk.product(10);
        Form stale = edit(product);
        Form form = edit(product);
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
