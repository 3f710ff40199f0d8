package io.seckill.server.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.account.Language;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.server.delivery.Shipping;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.sale.Listing;
import io.seckill.server.storefront.ShopInfo;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A page to print, with a sheet for each parcel, in its shopper's language where that is known. Calls await. */
@SuppressWarnings(
        "InlineFormatString") // The two templates read better side by side than inside the code that fills them.
public record PackingSlips(Database database) {

    /** It is never closed, as HTML allows, so several of these pages joined end to end are one page too. */
    private static final String HEAD = """
            <!doctype html>
            <meta charset="utf-8">
            <title>%s</title>
            <style>
            @page { margin: 12mm }
            body { margin: 0; font: 11pt/1.45 system-ui, sans-serif; color: #000; background: #fff }
            section { max-width: 180mm; margin: auto; overflow-wrap: anywhere }
            section ~ section { break-before: page }
            header { display: flex; justify-content: space-between; gap: 8mm; align-items: baseline; border-bottom: 2px solid }
            h1 { margin: 0 0 2mm; font-size: 17pt }
            h2, th { font-size: 9pt; font-weight: 600; color: #444 }
            h2 { margin: 7mm 0 1mm }
            p { margin: 0 }
            address { font-size: 14pt; font-style: normal }
            table { width: 100%%; margin-top: 9mm; border-collapse: collapse }
            th, td { padding: 2mm 3mm 2mm 0; border-bottom: 1px solid #999; text-align: left }
            th:last-child, td:last-child { padding-right: 0; text-align: right; white-space: nowrap }
            td:last-child { font-size: 14pt; font-weight: 700 }
            @media screen { section { padding: 12mm; border-bottom: 1px dashed #999 } }
            </style>
            """;

    private static final String SLIP = """
            <section lang="%s">
            <header><h1>%s</h1><p>%s</p></header>
            <h2>%s</h2><p>%s · %s</p>
            <h2>%s</h2><address>%s</address>
            <table><tr><th>%s<th>%s<th>SKU<th>%s<tr><td>%s<td>%s<td>%s<td>%s</table>
            </section>
            """;

    private record Words(
            Locale locale,
            String title,
            String order,
            String shipTo,
            String noAddress,
            String item,
            String size,
            String quantity) {
        static Words in(Language language) {
            return switch (language) {
                case EN ->
                    new Words(
                            Locale.ENGLISH,
                            "Packing slip",
                            "Order",
                            "Ship to",
                            "No address was given",
                            "Item",
                            "Size",
                            "Quantity");
                case ZH -> new Words(Locale.SIMPLIFIED_CHINESE, "装箱单", "订单", "收货信息", "未填写地址", "商品", "规格", "数量");
            };
        }
    }

    /** For the packing list of these sales. */
    void write(Scope scope, Language fallback, OutputStream out) throws IOException {
        String shop = database.call(ShopInfo::name);
        out.write(head(fallback));
        for (Listing sale : database.call(scope::sales)) {
            Slices.each(database, Parcel.due(sale.row().id()), parcel -> out.write(slip(shop, sale, parcel, fallback)));
        }
    }

    /** For paid orders, shipped or not, in the order given. */
    void write(List<OrderId> ids, Language fallback, OutputStream out) throws IOException {
        Map<OrderId, Parcel> parcels = database
                .call(sql -> Parcel.where(
                        sql,
                        "(o.sale_id, o.serial) IN (SELECT sale_id, serial FROM orders WHERE " + OrderId.condition(ids)
                                + ") AND o.status = 'paid' AND NOT (" + Shipping.DISPUTED + ")"))
                .stream()
                .collect(Collectors.toMap(parcel -> parcel.order().id(), parcel -> parcel));
        Map<Long, Listing> sales = database
                .call(sql -> Listing.where(
                        sql,
                        "s.id IN " + Sql.in(ids.stream().map(OrderId::saleId).toList())))
                .stream()
                .collect(Collectors.toMap(sale -> sale.row().id(), sale -> sale));
        String shop = database.call(ShopInfo::name);
        out.write(head(fallback));
        for (OrderId id : ids) {
            Parcel parcel = parcels.get(id);
            if (parcel == null) {
                throw new Refusal(ErrorCode.WRONG_STATE, id + " is not a paid order, or its payment is disputed");
            }
            out.write(slip(shop, requireNonNull(sales.get(id.saleId())), parcel, fallback));
        }
    }

    private static byte[] head(Language language) {
        return HEAD.formatted(Words.in(language).title).getBytes(UTF_8);
    }

    private static byte[] slip(String shop, Listing sale, Parcel parcel, Language fallback) {
        Words words = Words.in(requireNonNullElse(parcel.language(), fallback));
        OrderRow order = parcel.order();
        PostalAddress to = parcel.details().address();
        return SLIP.formatted(
                        words.locale.toLanguageTag(),
                        escape(shop),
                        words.title,
                        words.order,
                        order.id(),
                        LocalDate.ofInstant(
                                Instant.ofEpochMilli(order.createdAt()),
                                ZoneId.of(sale.row().zone())),
                        words.shipTo,
                        to == null ? words.noAddress : lines(to, words.locale),
                        words.item,
                        words.size,
                        words.quantity,
                        escape(sale.soldAs(order).name()),
                        escape(requireNonNullElse(sale.row().option(), "")),
                        escape(sale.soldAs(order).sku()),
                        order.quantity())
                .getBytes(UTF_8);
    }

    /** Chinese and Japanese addresses run from the largest part to the smallest. */
    private static String lines(PostalAddress to, Locale locale) {
        String country = Locale.of("", to.country()).getDisplayCountry(locale);
        Stream<@Nullable String> place = Set.of("CN", "JP", "TW").contains(to.country())
                ? Stream.<@Nullable String>of(
                        spaced(country, to.postalCode()), spaced(to.region(), to.city()), to.line1(), to.line2())
                : Stream.<@Nullable String>of(
                        to.line1(), to.line2(), spaced(to.city(), to.region(), to.postalCode()), country);
        return Stream.of(Stream.of(to.recipient()), place, Stream.of(to.phone()))
                .flatMap(part -> part)
                .filter(Objects::nonNull)
                .filter(line -> !line.isEmpty())
                .map(line -> "<bdi>" + escape(line) + "</bdi>")
                .collect(Collectors.joining("<br>"));
    }

    private static String spaced(@Nullable String... parts) {
        return Stream.of(parts).filter(part -> part != null && !part.isEmpty()).collect(Collectors.joining(" "));
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
