package io.seckill.server.catalog;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Page;
import io.seckill.model.product.Article;
import io.seckill.model.product.ArticleEdit;
import io.seckill.model.product.NewArticle;
import io.seckill.model.product.NewProduct;
import io.seckill.model.product.Product;
import io.seckill.model.product.ProductEdit;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;

/** What merchants do with articles, and with their products one at a time. */
public final class ProductRoutes {
    /** Room for the longest description with every character escaped. */
    private static final int BODY_BYTES = 64 * 1024;

    private static final int ARTICLE_BODY_BYTES = 4 * BODY_BYTES;

    private final Products products;
    private final Articles articles;

    public ProductRoutes(Products products, Articles articles) {
        this.products = products;
        this.articles = articles;
    }

    public void addTo(Routes routes) {
        routes.add(Route.post("/api/admin/products", "Create a product")
                .body(NewProduct.class, BODY_BYTES)
                .answers(201, Product.class)
                .refuses(ErrorCode.ALREADY_EXISTS)
                .blocking(call -> products.create(call.body(NewProduct.class))));
        routes.add(Search.declaredOn(Route.get("/api/admin/products", "Products, newest first"))
                .answersPage(Product.class)
                .blocking(call -> Page.of(
                        products.search(Search.of(call), call.cursor(Ids.PRODUCT, Long.MAX_VALUE), call.pageSize() + 1),
                        call.pageSize(),
                        Product::id)));
        routes.add(Route.get("/api/admin/products/{id}", "A product")
                .answers(200, Product.class)
                .blocking(call -> products.get(call.id(Ids.PRODUCT))));
        routes.add(Route.patch("/api/admin/products/{id}", "Edit, archive or restore a product")
                .body(ProductEdit.class, BODY_BYTES)
                .answers(200, Product.class)
                .refuses(ErrorCode.ALREADY_EXISTS, ErrorCode.NOT_ENOUGH_STOCK, ErrorCode.WRONG_STATE)
                .blocking(call -> products.edit(call.id(Ids.PRODUCT), call.body(ProductEdit.class))));
        addArticlesTo(routes);
    }

    private void addArticlesTo(Routes routes) {
        routes.add(Route.post("/api/admin/articles", "Create an article with its sizes and colours")
                .body(NewArticle.class, ARTICLE_BODY_BYTES)
                .answers(201, Article.class)
                .refuses(ErrorCode.ALREADY_EXISTS, ErrorCode.NOT_ENOUGH_STOCK, ErrorCode.WRONG_STATE)
                .creating((call, id) -> articles.create(call.body(NewArticle.class), id)));
        routes.add(Search.declaredOn(Route.get("/api/admin/articles", "Articles with their variants, newest first"))
                .answersPage(Article.class)
                .blocking(call -> Page.of(
                        articles.search(Search.of(call), call.cursor(Ids.ARTICLE, Long.MAX_VALUE), call.pageSize() + 1),
                        call.pageSize(),
                        Article::id)));
        routes.add(Route.get("/api/admin/articles/{id}", "An article with its variants")
                .answers(200, Article.class)
                .blocking(call -> articles.get(call.id(Ids.ARTICLE))));
        routes.add(Route.patch(
                        "/api/admin/articles/{id}",
                        "Edit, archive or restore an article and its variants, all or nothing")
                .body(ArticleEdit.class, ARTICLE_BODY_BYTES)
                .answers(200, Article.class)
                .refuses(ErrorCode.ALREADY_EXISTS, ErrorCode.NOT_ENOUGH_STOCK, ErrorCode.WRONG_STATE)
                .blocking(call -> articles.edit(call.id(Ids.ARTICLE), call.body(ArticleEdit.class))));
    }
}
