package io.seckill.server.catalog;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.product.Article;
import io.seckill.model.product.PictureOrder;
import io.seckill.model.product.Product;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives articles their pictures. */
public final class PictureRoutes {
    private static final String FORMATS =
            ": a JPEG, PNG, WebP or GIF of up to 25 MiB, which is turned upright, scaled and stripped of metadata";

    private final Products products;
    private final Articles articles;

    /** Its own, since a photo takes a second, which no other admin call should wait for. */
    private final Inbox uploads;

    public PictureRoutes(Products products, Articles articles, Desk desk) {
        this.products = products;
        this.articles = articles;
        uploads = desk.inbox(2, 32);
    }

    public void addTo(Routes routes) {
        routes.add(uploading(Route.put(
                        "/api/admin/products/{id}/picture",
                        "Replace the first picture of a product's article" + FORMATS))
                .answers(200, Product.class)
                .async(call ->
                        uploads.submit(() -> replaceFirst(call.id(Ids.PRODUCT), Picture.checked(call.rawBody())))));
        routes.add(Route.delete("/api/admin/products/{id}/picture", "Remove the first picture of a product's article")
                .answers(200, Product.class)
                .blocking(call -> replaceFirst(call.id(Ids.PRODUCT), null)));
        routes.add(uploading(Route.post(
                        "/api/admin/articles/{id}/pictures", "Add a picture, unless the article has it" + FORMATS))
                .answers(200, Article.class)
                .refuses(ErrorCode.WRONG_STATE)
                .resumable()
                .async(call -> uploads.submit(() -> add(call.id(Ids.ARTICLE), Picture.checked(call.rawBody())))));
        routes.add(Route.put("/api/admin/articles/{id}/pictures", "Reorder or remove an article's pictures")
                .body(PictureOrder.class)
                .answers(200, Article.class)
                .blocking(call ->
                        keep(call.id(Ids.ARTICLE), call.body(PictureOrder.class).pictureUrls())));
    }

    private static Route uploading(Route route) {
        return route.rawBody("application/octet-stream", Picture.MAX_BYTES).refuses(ErrorCode.UNSUPPORTED_MEDIA_TYPE);
    }

    private Product replaceFirst(long productId, @Nullable Picture picture) {
        articles.changePictures(Ids.ARTICLE.parse(products.get(productId).articleId()), (sql, names) -> {
            List<String> next = new ArrayList<>(names.stream().skip(1).toList());
            if (picture != null) {
                picture.store(sql);
                next.addFirst(picture.name());
            }
            return next;
        });
        return products.get(productId);
    }

    private Article add(long articleId, Picture picture) {
        return articles.changePictures(articleId, (sql, names) -> {
            picture.store(sql);
            return Stream.concat(names.stream(), Stream.of(picture.name())).toList();
        });
    }

    private Article keep(long articleId, List<String> urls) {
        List<String> kept = urls.stream()
                .map(url -> url.substring(url.lastIndexOf('/') + 1))
                .toList();
        return articles.changePictures(articleId, (_, names) -> {
            if (!names.containsAll(kept)) {
                throw Refusal.badField("pictureUrls", "must name only pictures that the article has");
            }
            return kept;
        });
    }
}
