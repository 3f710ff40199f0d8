package io.seckill.server.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpUtil;
import io.seckill.model.ErrorCode;
import io.seckill.model.product.ImportResult;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.SqlFault;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.vertx.core.http.HttpHeaders;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Imports a CSV file of products, all or nothing. */
public final class ImportRoute {
    private final Database database;
    private final Clock clock;
    private final Revisions revisions;

    /** One import at a time and few waiting, which bounds the memory that they take. */
    private final Inbox importer;

    public ImportRoute(Database database, Clock clock, Revisions revisions, Desk desk) {
        this.database = database;
        this.clock = clock;
        this.revisions = revisions;
        importer = desk.inbox(1, 4);
    }

    public Route route() {
        return Route.post(
                        "/api/admin/products/import",
                        "Create and update products by SKU, all or nothing, from the columns sku, name, price (in major"
                                + " units), currency, stock and optionally description. At most 200,000 products and 32 MiB")
                .rawBody("text/csv", ImportResult.MAX_BYTES)
                .query("preview", boolean.class, "Say what would change, and store nothing")
                .query("charset", String.class, "Overrides the Content-Type's; UTF-8 if neither names one")
                .answers(200, ImportResult.class)
                .refuses(ErrorCode.IMPORT_FAILED, ErrorCode.TOO_LARGE, ErrorCode.ALREADY_EXISTS)
                .resumable()
                .async(call -> {
                    Charset charset = charset(call);
                    boolean preview = call.query("preview", Boolean.class).orElse(false);
                    return importer.submit(() ->
                            run(Futures.aside(() -> ProductFile.read(call.rawBody(), charset)), preview));
                });
    }

    private ImportResult run(ProductFile file, boolean preview) {
        try {
            ImportResult result = database.transaction(sql -> new Import(sql.patient(), clock, file, preview).run());
            revisions.refresh();
            return result;
        } catch (SqlFault e) {
            throw e.isDuplicate()
                    ? new Refusal(
                            ErrorCode.ALREADY_EXISTS,
                            "Nothing was imported: someone created one of the file's SKUs meanwhile. Import it again")
                    : e;
        }
    }

    private static Charset charset(Call call) {
        String name = call.query("charset");
        if (name == null) {
            name = namedIn(call.request().getHeader(HttpHeaders.CONTENT_TYPE));
        }
        try {
            return name == null ? UTF_8 : Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw Refusal.badField("charset", "must name a known charset, such as UTF-8, GBK or windows-1252");
        }
    }

    private static @Nullable String namedIn(@Nullable String contentType) {
        CharSequence rest = contentType == null ? null : HttpUtil.getCharsetAsSequence(contentType);
        return rest == null ? null : rest.toString().replaceAll(";.*|[\" ]", "");
    }
}
