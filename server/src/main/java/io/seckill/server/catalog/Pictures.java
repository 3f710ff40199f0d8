package io.seckill.server.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.product.Product;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives products their pictures, and serves pictures from memory: a crowd shares one read of MySQL. */
public final class Pictures {
    public static final String PATH = "/api/pictures/";

    private static final Pattern NAME = Pattern.compile("[0-9a-f]{32}\\.(png|jpeg|gif)");
    private static final long CACHE_BYTES = 32 << 20;
    private static final Refusal NO_SUCH_PICTURE = Refusal.notFound("picture");

    private final Database database;
    private final Products products;

    /** Its own, so that guessed names cannot take the inbox that staff and payments need. */
    private final Inbox readers;

    private final Cache<String, Buffer> cache = Caffeine.newBuilder()
            .maximumWeight(CACHE_BYTES)
            .<String, Buffer>weigher((name, bytes) -> bytes.length())
            .expireAfterAccess(Duration.ofHours(1))
            .build();
    private final Map<String, Future<Buffer>> reading = new ConcurrentHashMap<>();

    public Pictures(Database database, Products products, Desk desk) {
        this.database = database;
        this.products = products;
        readers = desk.inbox(2, 256);
    }

    public void addTo(Routes routes) {
        routes.add(Route.put("/api/admin/products/{id}/picture", "Set the picture: a PNG, JPEG or GIF of up to 2 MiB")
                .rawBody("application/octet-stream", Picture.MAX_BYTES)
                .answers(200, Product.class)
                .refuses(ErrorCode.UNSUPPORTED_MEDIA_TYPE)
                .blocking(call -> replace(call.id(Ids.PRODUCT), Picture.checked(call.rawBody()))));
        routes.add(Route.delete("/api/admin/products/{id}/picture", "Remove the picture")
                .answers(200, Product.class)
                .blocking(call -> replace(call.id(Ids.PRODUCT), null)));
        routes.add(serving(Route.get(PATH + "{name}", "A picture, which never changes and can be cached for good")
                .access(Access.PUBLIC)));
        routes.add(serving(Route.get("/api/admin/pictures/{name}", "A picture, for a client of the admin port")));
    }

    private Route serving(Route route) {
        return route.answers(200, "image/*").answersEmpty(304).direct(this::serve);
    }

    private Product replace(long productId, @Nullable Picture picture) {
        return products.change(productId, (sql, present) -> {
            if (picture != null) {
                picture.store(sql);
            }
            sql.update(
                    "UPDATE products SET picture = ? WHERE id = ?", picture == null ? null : picture.name(), productId);
            sql.update(
                    "DELETE FROM article_pictures WHERE article_id = ?",
                    present.variant().articleId());
            if (picture != null) {
                sql.update(
                        "INSERT INTO article_pictures VALUES (?, 0, ?)",
                        present.variant().articleId(),
                        picture.name());
            }
            present.variant().pictureUrls().forEach(url -> Picture.release(sql, url.substring(PATH.length())));
            Ledger.republishProducts(sql, List.of(productId));
        });
    }

    private void serve(Call call) {
        String name = call.parameter("name");
        if (!NAME.matcher(name).matches()) {
            throw NO_SUCH_PICTURE;
        }
        String etag = '"' + name + '"';
        String known = call.request().getHeader(HttpHeaders.IF_NONE_MATCH);
        if (known != null && known.contains(etag)) {
            forGood(call, etag).empty(304);
            return;
        }
        String mediaType = "image/" + name.substring(name.indexOf('.') + 1);
        load(name).onComplete(bytes -> forGood(call, etag).send(200, mediaType, bytes), call::fail);
    }

    private static Call forGood(Call call, String etag) {
        return call.header(HttpHeaders.CACHE_CONTROL, "public, max-age=31536000, immutable")
                .header(HttpHeaders.ETAG, etag)
                .header("X-Content-Type-Options", "nosniff");
    }

    /** One read at a time for each name. A failure is kept out of the cache, which would log it. */
    private Future<Buffer> load(String name) {
        Buffer cached = cache.getIfPresent(name);
        if (cached != null) {
            return Future.succeededFuture(cached);
        }
        Future<Buffer> read = reading.computeIfAbsent(name, _ -> readers.submit(() -> read(name)));
        return Futures.onCaller(read).andThen((bytes, _) -> {
            if (bytes != null) {
                cache.put(name, bytes);
            }
            reading.remove(name, read);
        });
    }

    private Buffer read(String name) {
        return database.call(
                        sql -> sql.first("SELECT content FROM pictures WHERE name = ?", row -> row.getBytes(1), name))
                .orElseThrow(() -> NO_SUCH_PICTURE);
    }
}
