package io.seckill.server.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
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
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/** Serves pictures from memory: a crowd shares one read of MySQL. */
public final class Pictures {
    public static final String PATH = "/api/pictures/";

    private static final Pattern NAME = Pattern.compile("[0-9a-f]{32}\\.(png|jpeg|gif)");
    private static final long CACHE_BYTES = 32 << 20;
    private static final Refusal NO_SUCH_PICTURE = Refusal.notFound("picture");

    private final Database database;

    /** Its own, so that guessed names cannot take the inbox that staff and payments need. */
    private final Inbox readers;

    private final Cache<String, Buffer> cache = Caffeine.newBuilder()
            .maximumWeight(CACHE_BYTES)
            .<String, Buffer>weigher((name, bytes) -> bytes.length())
            .expireAfterAccess(Duration.ofHours(1))
            .build();
    private final Map<String, Future<Buffer>> reading = new ConcurrentHashMap<>();

    public Pictures(Database database, Desk desk) {
        this.database = database;
        readers = desk.inbox(2, 256);
        desk.every("old-pictures", Duration.ofDays(1), this::stripOldOnes);
    }

    public void addTo(Routes routes) {
        routes.add(serving(Route.get(PATH + "{name}", "A picture, which never changes and can be cached for good")
                .access(Access.PUBLIC)));
        routes.add(serving(Route.get("/api/admin/pictures/{name}", "A picture, for a client of the admin port")));
    }

    private Route serving(Route route) {
        return route.answers(200, "image/*").answersEmpty(304).direct(this::serve);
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
        String mediaType = "image/" + format(name);
        load(name).onComplete(bytes -> forGood(call, etag).send(200, mediaType, bytes), call::fail);
    }

    private static String format(String name) {
        return name.substring(name.indexOf('.') + 1);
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

    /** One that is stored as it was uploaded is stripped first. It keeps its name, so links to it keep working. */
    private Buffer read(String name) {
        record Stored(Buffer content, boolean stripped) {}
        Stored stored = database.call(sql -> sql.first(
                        "SELECT content, stripped FROM pictures WHERE name = ?",
                        row -> new Stored(row.getBytes(1), row.getBoolean(2)),
                        name))
                .orElseThrow(() -> NO_SUCH_PICTURE);
        if (stored.stripped()) {
            return stored.content();
        }
        byte[] stripped =
                Darkroom.developAgain(stored.content().getBytes(), format(name)).bytes();
        database.write(
                sql -> sql.update("UPDATE pictures SET content = ?, stripped = TRUE WHERE name = ?", stripped, name));
        return Buffer.buffer(stripped);
    }

    /** So that backups lose the metadata too, also of pictures that nobody asks for. */
    private void stripOldOnes() {
        for (String name : database.call(
                sql -> sql.list("SELECT name FROM pictures WHERE NOT stripped", row -> row.getString(1)))) {
            try {
                read(name);
            } catch (Refusal e) {
                LoggerFactory.getLogger(Pictures.class)
                        .warn(
                                "The picture {} is not served: {}",
                                name,
                                e.problem().detail());
            }
        }
    }
}
