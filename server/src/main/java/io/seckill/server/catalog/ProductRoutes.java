package io.seckill.server.catalog;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Page;
import io.seckill.model.product.NewProduct;
import io.seckill.model.product.Product;
import io.seckill.model.product.ProductEdit;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.List;
import java.util.regex.Pattern;

/** What merchants do with products one at a time. */
public final class ProductRoutes {
    /** Room for the longest description with every character escaped. */
    private static final int BODY_BYTES = 64 * 1024;

    private static final Pattern SPACES = Pattern.compile("(?U)\\s+");

    private final Products products;

    public ProductRoutes(Products products) {
        this.products = products;
    }

    public void addTo(Routes routes) {
        routes.add(Route.post("/api/admin/products", "Create a product")
                .body(NewProduct.class, BODY_BYTES)
                .answers(201, Product.class)
                .refuses(ErrorCode.ALREADY_EXISTS)
                .blocking(call -> products.create(call.body(NewProduct.class))));
        routes.add(Route.get("/api/admin/products", "Products, newest first")
                .query("q", String.class, "Words that must each be in the SKU or the name, in any case")
                .query("archived", boolean.class, "List the archived products instead of the others")
                .answersPage(Product.class)
                .blocking(this::list));
        routes.add(Route.get("/api/admin/products/{id}", "A product")
                .answers(200, Product.class)
                .blocking(call -> products.get(call.id(Ids.PRODUCT))));
        routes.add(Route.patch("/api/admin/products/{id}", "Edit, archive or restore a product")
                .body(ProductEdit.class, BODY_BYTES)
                .answers(200, Product.class)
                .refuses(ErrorCode.ALREADY_EXISTS, ErrorCode.NOT_ENOUGH_STOCK, ErrorCode.WRONG_STATE)
                .blocking(call -> products.edit(call.id(Ids.PRODUCT), call.body(ProductEdit.class))));
    }

    private Page<Product> list(Call call) {
        String search = requireNonNullElse(call.query("q"), "");
        if (search.length() > NewProduct.MAX_NAME) {
            throw Refusal.badField("q", "may have at most " + NewProduct.MAX_NAME + " characters");
        }
        List<Product> found = products.search(
                SPACES.splitAsStream(search).filter(word -> !word.isEmpty()).toList(),
                call.query("archived", Boolean.class).orElse(false),
                call.cursor(Ids.PRODUCT, Long.MAX_VALUE),
                call.pageSize() + 1);
        return Page.of(found, call.pageSize(), Product::id);
    }
}
