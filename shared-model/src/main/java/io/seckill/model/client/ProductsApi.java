package io.seckill.model.client;

import io.seckill.model.Page;
import io.seckill.model.file.FileColumns;
import io.seckill.model.file.ImportFile;
import io.seckill.model.product.Article;
import io.seckill.model.product.ArticleEdit;
import io.seckill.model.product.ImportOptions;
import io.seckill.model.product.ImportResult;
import io.seckill.model.product.NewArticle;
import io.seckill.model.product.NewProduct;
import io.seckill.model.product.PictureOrder;
import io.seckill.model.product.Product;
import io.seckill.model.product.ProductEdit;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Products. */
public final class ProductsApi {
    public static final int MAX_PICTURE_BYTES = 25 << 20;

    private static final String IMPORT = "/products/import";

    private final Transport transport;

    ProductsApi(Transport transport) {
        this.transport = transport;
    }

    /** Newest first: the archived products or the others, with each word of {@code search} in the SKU or the name. */
    public Page<Product> list(@Nullable String search, boolean archived, @Nullable String cursor) {
        return transport.page(
                Transport.query("/products", "q", search, "archived", archived, "cursor", cursor), Product.class);
    }

    /** As {@link #list}, with each article once. */
    public Page<Article> articles(@Nullable String search, boolean archived, @Nullable String cursor) {
        return transport.page(
                Transport.query("/articles", "q", search, "archived", archived, "cursor", cursor), Article.class);
    }

    public Article article(String id) {
        return transport.get(articlePath(id), Article.class);
    }

    public Article create(NewArticle article) {
        return transport.send("POST", "/articles", article, Article.class);
    }

    public Article edit(String id, ArticleEdit edit) {
        return transport.send("PATCH", articlePath(id), edit, Article.class);
    }

    /** Adds a picture after the article's others. */
    public Article addPicture(String articleId, byte[] picture) {

        return transport.upload(
                "POST", articlePath(articleId) + "/pictures", "application/octet-stream", picture, Article.class);
    }

    /** Keeps these of the article's pictures, in this order. */
    public Article keepPictures(String articleId, List<String> pictureUrls) {
        return transport.send(
                "PUT", articlePath(articleId) + "/pictures", new PictureOrder(pictureUrls), Article.class);
    }

    public Product get(String id) {
        return transport.get(product(id), Product.class);
    }

    public Product create(NewProduct product) {
        return transport.send("POST", "/products", product, Product.class);
    }

    public Product edit(String id, ProductEdit edit) {
        return transport.send("PATCH", product(id), edit, Product.class);
    }

    public Product setArchived(String id, boolean archived) {
        return edit(id, new ProductEdit(null, null, null, null, null, null, archived));
    }

    /** Replaces the first picture of the product's article, with one of at most {@link #MAX_PICTURE_BYTES}. */
    public Product setPicture(String id, byte[] picture) {
        return transport.upload("PUT", product(id) + "/picture", "application/octet-stream", picture, Product.class);
    }

    /** The bytes behind a product's or a sale's {@code pictureUrl}. */
    public byte[] picture(String pictureUrl) {
        String name = pictureUrl.substring(pictureUrl.lastIndexOf('/') + 1);
        try (InputStream bytes = transport.download("/pictures/" + Transport.segment(name))) {
            return bytes.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Product removePicture(String id) {
        return transport.send("DELETE", product(id) + "/picture", null, Product.class);
    }

    /** A faulty file gives an {@link ApiException} whose problem lists the errors by row. */
    public ImportResult importFile(ImportFile file, ImportOptions options, boolean preview) {
        return FileUploads.send(
                transport,
                IMPORT,
                file,
                preview,
                ImportResult.class,
                "currency",
                options.currency(),
                "decimalMark",
                options.decimalMark(),
                "keepStock",
                options.keepStock());
    }

    public FileColumns columns(ImportFile file) {
        return FileUploads.columns(transport, IMPORT, file);
    }

    /** A null charset is UTF-8. */
    public ImportResult importCsv(byte[] file, @Nullable String charset, boolean preview) {
        return importFile(new ImportFile(file, charset, Map.of()), ImportOptions.NONE, preview);
    }

    private static String articlePath(String id) {
        return "/articles/" + Transport.segment(id);
    }

    private static String product(String id) {
        return "/products/" + Transport.segment(id);
    }
}
