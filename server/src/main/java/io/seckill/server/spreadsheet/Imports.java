package io.seckill.server.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.netty.handler.codec.http.HttpUtil;
import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.file.FileColumns;
import io.seckill.model.file.ImportFile;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.token.Secrets;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.http.HttpHeaders;
import java.nio.charset.Charset;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Declares the routes that take a spreadsheet, and remembers which of its columns the merchant has matched. */
public final class Imports {
    private record Opened<C>(Header header, Map<C, String> chosen, String layout) {}

    private final Database database;

    /** One file at a time and few waiting, which bounds the memory that they take. */
    private final Inbox importer;

    public Imports(Database database, Desk desk) {
        this.database = database;
        importer = desk.inbox(1, 4);
    }

    public static boolean isPreview(Call call) {
        return call.query("preview", Boolean.class).orElse(false);
    }

    /** As the API spells a column: {@code trackingNumber}. */
    static String name(Enum<?> column) {
        return Pattern.compile("_(.)")
                .matcher(Json.name(column))
                .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
    }

    /**
     * Completes the route, and adds the one that shows a file's columns.
     *
     * @param read runs aside, where it may compute for long and may not await
     * @param apply runs on the desk
     */
    public <C extends Enum<C> & Column, T> void add(
            Routes routes, Route route, Class<C> type, Function<Sheet<C>, T> read, BiFunction<Call, T, Object> apply) {
        add(routes, route, type, (call, sheet) -> apply.apply(call, Futures.aside(() -> read.apply(sheet))));
    }

    /** The handler runs on the desk, so it reads the rows through {@link Futures#aside}. */
    public <C extends Enum<C> & Column> void add(
            Routes routes, Route route, Class<C> type, BiFunction<Call, Sheet<C>, Object> handler) {
        routes.add(takingFile(route, type)
                .query("preview", boolean.class, "Say what would change, and store nothing")
                .async(call -> importer.submit(() -> {
                    Opened<C> file = open(call, route, type);
                    Object result = handler.apply(call, new Sheet<>(file.header(), type, file.chosen()));
                    if (!isPreview(call) && !file.chosen().isEmpty()) {
                        remember(file);
                    }
                    return result;
                })));
        routes.add(takingFile(
                        Route.post(
                                route.path() + "/columns",
                                "The headers of a file, and the column that each is taken for. Stores nothing"),
                        type)
                .answers(200, FileColumns.class)
                .resumable()
                .async(call -> importer.submit(() -> columns(open(call, route, type), type))));
    }

    private static <C extends Enum<C> & Column> Route takingFile(Route route, Class<C> type) {
        route.rawBody("text/csv", ImportFile.MAX_BYTES)
                .query(
                        "charset",
                        String.class,
                        "Of a CSV file without a byte order mark. Overrides the Content-Type's; UTF-8 if neither names one. An .xlsx body is recognised under any media type")
                .refuses(ErrorCode.IMPORT_FAILED, ErrorCode.TOO_LARGE);
        for (C column : type.getEnumConstants()) {
            route.query(
                    name(column) + "Column",
                    String.class,
                    "The header that holds " + name(column)
                            + ", or empty for none. Remembered for files with the same headers");
        }
        return route;
    }

    private <C extends Enum<C> & Column> Opened<C> open(Call call, Route route, Class<C> type) {
        Charset charset = charset(call);
        Map<C, String> chosen = chosen(type, column -> call.query(column + "Column"));
        Header header = Futures.aside(() -> Header.find(call.rawBody(), charset, type, chosen));
        String layout = Secrets.sha256((route.path()
                        + header.keys().stream()
                                .filter(key -> !key.isEmpty())
                                .sorted()
                                .toList())
                .getBytes(UTF_8));
        database.call(sql -> sql.first(
                        "SELECT headers FROM column_matches WHERE layout = ?",
                        row -> Json.read(row.getString(1), JsonNode.class),
                        layout))
                .ifPresent(stored ->
                        chosen(type, column -> stored.path(column).textValue()).forEach(chosen::putIfAbsent));
        return new Opened<>(header, chosen, layout);
    }

    private static <C extends Enum<C>> Map<C, String> chosen(
            Class<C> type, Function<String, @Nullable String> headerOf) {
        Map<C, String> chosen = new EnumMap<>(type);
        for (C column : type.getEnumConstants()) {
            String header = headerOf.apply(name(column));
            if (header != null) {
                chosen.put(column, header);
            }
        }
        return chosen;
    }

    private <C extends Enum<C>> void remember(Opened<C> file) {
        Map<String, String> headers = new HashMap<>();
        file.chosen().forEach((column, header) -> headers.put(name(column), header));
        database.write(
                sql -> sql.update("REPLACE INTO column_matches VALUES (?, ?)", file.layout(), Json.text(headers)));
    }

    private static <C extends Enum<C> & Column> FileColumns columns(Opened<C> file, Class<C> type) {
        List<String> names = file.header().names();
        Map<C, Integer> positions = file.header().positions(type, file.chosen());
        return new FileColumns(
                file.header().row(),
                names.stream().filter(name -> !name.isEmpty()).distinct().toList(),
                Stream.of(type.getEnumConstants())
                        .map(column -> new FileColumns.ColumnMatch(
                                name(column),
                                column.required(),
                                positions.containsKey(column) ? names.get(positions.get(column)) : null))
                        .toList());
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
