package io.seckill.server.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.ProductsApi;
import io.seckill.model.product.Article;
import io.seckill.model.product.ArticleEdit;
import io.seckill.model.product.NewArticle;
import io.seckill.model.product.NewProduct;
import io.seckill.model.product.Product;
import io.seckill.model.product.VariantEdit;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArticlesTest {
    private final TestNode node = TestNode.shared();
    private final ProductsApi api =
            AdminClient.withToken(node.url(), node.admin().token()).products();
    private final String tag = "A" + Ids.next();
    private final Article shirt = api.create(new NewArticle(
            "Shirt",
            "Linen",
            "eur",
            List.of(
                    VariantEdit.fresh(tag + "S", "S", "Sand", 4900, 12),
                    VariantEdit.fresh(tag + "M", "M", "Sand", 5200, 20))));
    private final String small = shirt.variants().getFirst().id();

    private static VariantEdit stock(String productId, int units) {
        return new VariantEdit(productId, null, null, null, null, units, null);
    }

    private Answer patch(VariantEdit... variants) {
        return node.admin()
                .send(
                        "PATCH",
                        "/api/admin/articles/" + shirt.id(),
                        new ArticleEdit("Blouse", null, null, null, List.of(variants)));
    }

    @Test
    void aSearchGoesOnFromTheNewestArticlesToTheOlderOnes() {
        String file = IntStream.rangeClosed(0, Articles.ROWS_BY_INDEX)
                .mapToObj(n -> (n == Articles.ROWS_BY_INDEX ? tag : "B" + Ids.next()) + ",Cup,1,EUR,0\n")
                .collect(Collectors.joining("", "sku,name,price,currency,stock\n", ""));
        api.importCsv(file.getBytes(UTF_8), null, false);

        assertThat(api.articles(tag.toLowerCase(Locale.ROOT), false, null).items())
                .extracting(Article::name)
                .containsExactly("Cup", "Shirt");
    }

    @Test
    void anEditReachesEveryVariantAndTheirSales() {
        TestSale sale = node.sale(node.terms(5).put("productId", small));

        Article edited = patch(stock(small, 15), VariantEdit.fresh(tag + "L", "L", "", 5200, 1))
                .expect(200)
                .as(Article.class);

        assertThat(edited.variants())
                .extracting(Product::name, Product::description, Product::option, Product::stock, Product::available)
                .containsExactly(
                        tuple("Blouse", "Linen", "S / Sand", 15, 10),
                        tuple("Blouse", "Linen", "M / Sand", 20, 20),
                        tuple("Blouse", "Linen", "L", 1, 1));
        assertThat(sale.read().name()).isEqualTo("Blouse");
        assertThat(api.articles(tag + " sand", false, null).items()).containsExactly(edited);
    }

    @Test
    void aRefusedVariantIsNamedAndChangesNothing() {
        node.sale(node.terms(5).put("productId", small));
        Article before = api.article(shirt.id());

        assertThat(patch(stock(small, 4)).expect(ErrorCode.NOT_ENOUGH_STOCK).text("field"))
                .isEqualTo("variants[0].stock");
        patch(stock(small, 9), stock(small, 8)).expectBadField("variants[1].productId");
        patch(stock(null, 1)).expectBadField("variants[0].sku");
        patch(VariantEdit.fresh(tag + "X", "m", "sand", 1, 1)).expectBadField("size");
        patch(VariantEdit.fresh(tag + "M", "L", "", 1, 1)).expect(ErrorCode.ALREADY_EXISTS);

        assertThat(api.article(shirt.id())).isEqualTo(before);
    }

    @Test
    void aPlainProductJoinsWithItsPictureAndNamingAllSetsTheOrder() throws IOException {
        Product plain = api.create(new NewProduct(tag + "XS", "Shirt XS", "", 4900, "EUR", 3));
        String picture =
                api.setPicture(plain.id(), Photos.noise("png", 9, 9, 7)).pictureUrl();

        Article edited = patch(
                        new VariantEdit(plain.id(), null, "XS", "Sand", null, null, null),
                        stock(small, 12),
                        stock(shirt.variants().getLast().id(), 20))
                .expect(200)
                .as(Article.class);

        assertThat(edited.variants()).extracting(Product::size).containsExactly("XS", "S", "M");
        assertThat(edited.pictureUrls()).containsExactly(picture);
        node.admin().get("/api/admin/articles/" + plain.articleId()).expect(ErrorCode.NOT_FOUND);
    }

    @Test
    void anArticleIsArchivedOnceAllItsVariantsAre() {
        api.setArchived(small, true);
        assertThat(api.articles(tag, true, null).items()).isEmpty();

        api.edit(shirt.id(), new ArticleEdit(null, null, null, true, null));

        assertThat(api.articles(tag, true, null).items())
                .extracting(Article::id)
                .containsExactly(shirt.id());
        assertThat(api.articles(tag, false, null).items()).isEmpty();
    }
}
