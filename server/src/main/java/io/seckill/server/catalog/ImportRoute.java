package io.seckill.server.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpUtil;
import io.seckill.model.ErrorCode;
import io.seckill.model.product.ImportResult;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.SqlFault;
import io.seckill.server.platform.Workers;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.vertx.core.http.HttpHeaders;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Imports a CSV file of products, all or nothing. */
public final class ImportRoute {
    private final Platform platform;

    /** One import at a time and few waiting, which bounds the memory that they take. */
    private final Workers importer;

    public ImportRoute(Platform platform) {
        this.platform = platform;
        importer = platform.own(new Workers("import", 1, 4));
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
                .async(call -> {
                    Charset charset = charset(call);
                    boolean preview = call.query("preview", Boolean.class).orElse(false);
                    return importer.submit(() -> run(ProductFile.read(call.rawBody(), charset), preview));
                });
    }

    private ImportResult run(ProductFile file, boolean preview) {
        try {
            ImportResult result = platform.database()
                    .transaction(
                            sql -> new Import(sql.patient(), platform.clock().millis(), file, preview).run());
            platform.revisions().refresh();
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
