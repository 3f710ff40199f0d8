package io.seckill.server.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Problem;
import io.seckill.model.Problem.RowFault;
import io.seckill.model.file.FileColumns;
import io.seckill.model.product.Article;
import io.seckill.model.product.ImportResult;
import io.seckill.model.product.ImportResult.Change;
import io.seckill.model.product.ImportResult.ImportedRow;
import io.seckill.model.product.ImportResult.Remark;
import io.seckill.model.product.ImportResult.RemarkKind;
import io.seckill.model.product.Product;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.spreadsheet.Faults;
import io.seckill.server.spreadsheet.Sheet;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ImportTest {
    private static final String IMPORT = "/api/admin/products/import";
    private static final String HEADER = "sku,name,price,currency,stock\n";

    private final TestNode node = TestNode.shared();
    private final Api admin = node.admin().with("Content-Type", "text/csv");
    private final String tag = "I" + Ids.next();

    /** An @ stands for this test's own prefix of SKUs. */
    private Answer send(String query, String text) {
        return admin.post(IMPORT + query, text.replace("@", tag).getBytes(UTF_8));
    }

    private ImportResult imported(String text) {
        return send("", text).expect(200).as(ImportResult.class);
    }

    private List<Product> products() {
        return admin.get("/api/admin/products?q=" + tag).page(Product.class).items();
    }

    private static List<RowFault> faults(Answer answer) {
        return answer.expect(ErrorCode.IMPORT_FAILED).as(Problem.class).errors();
    }

    private static String rows(int count, String rest) {
        return IntStream.range(0, count).mapToObj(i -> "@" + i + rest).collect(Collectors.joining("\n", HEADER, "\n"));
    }

    @Test
    void aPreviewSaysWhatTheImportThenDoes() {
        imported("sku,name,price,currency,stock,description\n@a,Cup,2,EUR,5,Blue\n@b,Pot,3,EUR,6,Red\n");
        List<Product> before = products();
        String file = "sku,name,price,currency,stock,Shelf\n@a,Cup,2,EUR,5,x\n@b,Pot,3.50,EUR,9,y\n@c,=1+1,4,EUR,7,z\n";

        ImportResult preview = send("?preview=true", file).expect(200).as(ImportResult.class);
        assertThat(products()).isEqualTo(before);
        assertThat(preview.ignoredColumns()).containsExactly("Shelf");
        assertThat(preview.rows())
                .extracting(ImportedRow::row, ImportedRow::change, ImportedRow::stockBefore)
                .containsExactly(
                        tuple(2, Change.UNCHANGED, 5), tuple(3, Change.UPDATED, 6), tuple(4, Change.CREATED, null));

        assertThat(imported(file))
                .isEqualTo(new ImportResult(3, 1, 1, 1, false, List.of("Shelf"), preview.rows(), 3, List.of()));
        assertThat(products())
                .extracting(Product::name, Product::description, Product::priceMinor, Product::stock)
                .containsExactly(
                        tuple("=1+1", "", 400L, 7), tuple("Pot", "Red", 350L, 9), tuple("Cup", "Blue", 200L, 5));
    }

    private List<Article> articles() {
        return admin.get("/api/admin/articles?q=" + tag)
                .page(Article.class)
                .items()
                .reversed();
    }

    @Test
    void shopifysExportBecomesArticlesAndImportsAgainUnchanged() {
        String file = """
                Handle,Title,Body (HTML),Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant SKU,Variant Inventory Qty,Variant Price,Image Src
                @tee,Tee,"<style>p {}</style><p>Soft &amp; <b>light</b>.</p>
                <ul><li>Cotton</li><li>30&nbsp;&deg;C</li></ul>",Color,Red,Size,S,@1,4,19.00,a.jpg
                @tee,,,,Red,,M,,-2,21.50,
                @tee,,,,,,,,,,b.jpg
                @mug,Mug,,Title,Default Title,,,@2,,8.00,
                """;
        assertThat(faults(send("", file))).extracting(RowFault::column).containsExactly("currency");

        ImportResult result = send("?currency=eur", file).expect(200).as(ImportResult.class);

        assertThat(result.remarks())
                .containsExactly(
                        new Remark(RemarkKind.SKU_MADE_UP, 1, 3),
                        new Remark(RemarkKind.STOCK_NOT_COUNTED, 1, 5),
                        new Remark(RemarkKind.STOCK_NEGATIVE, 1, 3));
        assertThat(articles())
                .extracting(Article::name, Article::description)
                .containsExactly(tuple("Tee", "Soft & light.\nCotton\n30\u00A0°C"), tuple("Mug", ""));
        assertThat(articles().getFirst().variants())
                .extracting(Product::sku, Product::size, Product::colour, Product::priceMinor, Product::stock)
                .containsExactly(
                        tuple(tag + "1", "S", "Red", 1900L, 4), tuple(tag + "tee-M-Red", "M", "Red", 2150L, 0));
        assertThat(send("?currency=EUR", file).as(ImportResult.class).unchanged())
                .isEqualTo(3);
    }

    @Test
    void wooCommercesParentRowIsTheArticleWhereverItStands() {
        send("?currency=EUR", """
                ID,Type,SKU,Name,Short description,Description,Stock,Sale price,Regular price,Parent,Attribute 1 name,Attribute 1 value(s)
                8,variation,@s,Cap - S,,,5,9,"12,5",id:7,Size,S
                7,variable,,Cap,Short,Warm.\\nDry.,,,,,Size,"S, L"
                9,"variation, virtual",@l,Cap - L,,,6,,14,id:7,Size,L
                10,grouped,@g,Set,,,,,,,,
                11,simple,@b,Belt,Leather,,2,,30,,Size,One
                """).expect(200);

        assertThat(articles().stream().flatMap(article -> article.variants().stream()))
                .extracting(Product::name, Product::description, Product::option, Product::priceMinor, Product::stock)
                .containsExactly(
                        tuple("Cap", "Warm.\nDry.", "S", 1250L, 5),
                        tuple("Cap", "Warm.\nDry.", "L", 1400L, 6),
                        tuple("Belt", "Leather", "", 3000L, 2));
        assertThat(articles()).hasSize(2);
    }

    @Test
    void aMatchOfColumnsIsRememberedOnceItHasBeenImported() {
        String file = "Liste\nNr;Titel;VK;Menge;@\n@a;Tasse;2,50;5;x\n";
        String match = "?currency=EUR&skuColumn=Nr&nameColumn=Titel&priceColumn=vk&stockColumn=Menge";
        assertThat(send("/columns", file).expect(200).as(FileColumns.class).headers())
                .containsExactly("Nr", "Titel", "VK", "Menge", tag);
        assertThat(faults(send(match + "&sizeColumn=Weite", file)).getFirst().cause())
                .contains("no \"Weite\"");
        send(match + "&preview=true", file).expect(200);
        send("?currency=EUR", file).expect(ErrorCode.IMPORT_FAILED);

        send(match, file).expect(200);
        send("?currency=EUR&keepStock=true", file.replace("2,50;5", "3;9") + "@b;Topf;4;7;y")
                .expect(200);

        assertThat(products())
                .extracting(Product::name, Product::priceMinor, Product::stock)
                .containsExactly(tuple("Topf", 400L, 7), tuple("Tasse", 300L, 5));
    }

    @Test
    void aSizeColumnGroupsKnownProductsAndNoSizeComesTwice() {
        imported(HEADER + "@s,Coat S,2,EUR,1\n@m,Coat M,2,EUR,1\n");
        String header = "sku,name,size,price,currency,stock\n";

        assertThat(imported(header + "@s,Coat,S,2,EUR,1\n@m,Coat,M,2,EUR,1\n@l,Coat,L,2,EUR,1")
                        .articles())
                .isOne();

        assertThat(articles())
                .singleElement()
                .satisfies(coat ->
                        assertThat(coat.variants()).extracting(Product::size).containsExactly("S", "M", "L"));
        assertThat(faults(send("", header + "@s,Coat,S,2,EUR,1\n@x,Coat,m,2,EUR,1")))
                .extracting(RowFault::row, RowFault::column)
                .containsExactly(tuple(3, "size"));
    }

    @Test
    void importingAgainDuringASaleCreatesNoUnits() {
        imported(HEADER + "@a,Cup,2,EUR,100\n");
        TestSale sale =
                node.sale(node.terms(30).put("productId", products().get(0).id()));
        sale.hold(node.shopper(), 1);

        assertThat(imported(HEADER + "@a,Cup,2,EUR,100\n").unchanged()).isOne();
        imported(HEADER + "@a,Mug,2,EUR,100\n");
        assertThat(products()).extracting(Product::stock, Product::available).containsExactly(tuple(100, 70));
        assertThat(sale.read().name()).isEqualTo("Mug");

        assertThat(faults(send("", HEADER + "@a,Mug,2,EUR,29\n@b,Pot,x,EUR,1\n")))
                .extracting(RowFault::row, RowFault::column)
                .containsExactly(tuple(2, "stock"), tuple(3, "price"));
        assertThat(faults(send("?preview=true", HEADER + "@a,Mug,2,USD,100\n")))
                .extracting(RowFault::column)
                .containsExactly("currency");
    }

    @Test
    void aConflictInTheLastRowUndoesTheBatchesBeforeIt() {
        imported(HEADER + "@z,Cup,2,EUR,10\n");
        node.sale(node.terms(10).put("productId", products().get(0).id()));
        assertThat(faults(send("", rows(2500, ",Pot,1,EUR,1") + "@z,Cup,2,EUR,9\n")))
                .extracting(RowFault::row)
                .containsExactly(2502);
        assertThat(products()).hasSize(1);
    }

    @Test
    void everyUnitOfALongImportHasItsMovement() {
        assertThat(imported(rows(2500, ",Pot,1,EUR,7")).created()).isEqualTo(2500);
        assertThat(imported(rows(2500, ",Pot,1,EUR,4")).updated()).isEqualTo(2500);
        long moved = node.database()
                .call(sql -> sql.number(
                        "SELECT SUM(IF(m.target = 'product', m.units, -m.units)) FROM stock_movements m"
                                + " JOIN products p ON p.id = m.product_id WHERE p.sku LIKE ? AND p.available = 4",
                        tag + "%"));
        assertThat(moved).isEqualTo(2500 * 4);
    }

    @Test
    void bytesAreDecodedAsTheRequestSaysOrRefused() {
        byte[] gbk = (HEADER + tag + "a,Cup,2,CNY,1\r\n" + tag + "b,电热水壶,2,CNY,1\n").getBytes(Charset.forName("GBK"));
        assertThat(faults(admin.post(IMPORT, gbk))).singleElement().satisfies(fault -> {
            assertThat(fault.row()).isEqualTo(3);
            assertThat(fault.cause()).contains("not UTF-8", "GBK");
        });
        admin.post(IMPORT + "?charset=klingon", gbk).expectBadField("charset");

        admin.with("Content-Type", "text/csv; Charset=\"gbk\"; header=present")
                .post(IMPORT, gbk)
                .expect(200);
        admin.post(
                        IMPORT + "?charset=windows-1252",
                        (HEADER + tag + "c,Café,2 €,EUR,1").getBytes(Charset.forName("windows-1252")))
                .expect(200);
        assertThat(products()).extracting(Product::name).containsExactly("Café", "电热水壶", "Cup");
    }

    @Test
    void aFilePastALimitIsRefusedAndItsFaultsAreCapped() {
        send("", rows(Sheet.MAX_ROWS + 1, ",P,1,EUR,1")).expect(ErrorCode.TOO_LARGE);
        Answer faulty = send("", rows(1500, ",Pot,free,EUR,1"));
        assertThat(faults(faulty)).hasSize(Faults.MAX_LISTED);
        assertThat(faulty.text("detail")).contains("Row 2", "1499 more");
        assertThat(products()).isEmpty();
    }
}
