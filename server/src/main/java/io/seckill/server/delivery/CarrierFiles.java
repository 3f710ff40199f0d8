package io.seckill.server.delivery;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.Pasted;
import io.seckill.model.Problem;
import io.seckill.model.delivery.Shipment;
import io.seckill.model.delivery.Shipments;
import io.seckill.model.delivery.TrackingImport;
import io.seckill.model.delivery.TrackingRow;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.spreadsheet.Column;
import io.seckill.server.spreadsheet.Faults;
import io.seckill.server.spreadsheet.Imports;
import io.seckill.server.spreadsheet.Line;
import io.seckill.server.spreadsheet.Sheet;
import io.seckill.server.spreadsheet.Texts;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** Ships the orders that a carrier's file gives tracking numbers for: all of them, or none. */
public record CarrierFiles(Database database, Shipping shipping) {

    static final int MAX_ORDERS = 50_000;
    private static final int ROWS_SHOWN = 1000;

    /** What carriers and people write in the cell of a parcel that has yet to get its number. */
    private static final Pattern NO_NUMBER = Pattern.compile("(?i)[\\p{Pd}/?0]*|n/?a|null|none|pending|tbd|暂?无");

    enum Heading implements Column {
        ORDER(
                "orderId",
                "order",
                "order number",
                "order no",
                "order no.",
                "order #",
                "order reference",
                "customer reference",
                "your reference",
                "reference",
                "reference 1",
                "ref",
                "订单号",
                "订单编号",
                "客户订单号",
                "客户单号"),
        TRACKING(
                "trackingNumber",
                "tracking",
                "tracking no",
                "tracking no.",
                "tracking #",
                "tracking code",
                "tracking id",
                "waybill",
                "waybill number",
                "awb",
                "shipment number",
                "consignment number",
                "parcel number",
                "运单号",
                "运单编号",
                "快递单号",
                "物流单号");

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        private final List<String> names;

        Heading(String... names) {
            this.names = List.of(names);
        }

        @Override
        public boolean required() {
            return true;
        }

        @Override
        public List<String> names() {
            return names;
        }
    }

    /** An order, with the first row that names it and the numbers of all its parcels. */
    private record Entry(OrderId id, int row, Set<String> numbers) {
        String joined() {
            return String.join(Shipping.SEPARATOR, numbers);
        }
    }

    private record Stored(OrderRow order, @Nullable String recipient) {}

    /** A file's rows, before the ledger has been asked about them. */
    private static final class Reading {
        final Map<OrderId, Entry> entries = new LinkedHashMap<>();
        final Faults faults;
        int withoutNumber;

        Reading(Sheet<Heading> sheet) {
            faults = sheet.faults();
            sheet.forEach(line -> line.read(() -> add(line)));
            if (entries.size() > MAX_ORDERS) {
                throw new Refusal(
                        Problem.of(
                                ErrorCode.TOO_LARGE,
                                "A file may name at most " + MAX_ORDERS + " orders; import it in parts",
                                "body"),
                        1);
            }
        }

        private boolean add(Line<Heading> line) {
            String typed = Pasted.visible(line.code(Heading.ORDER));
            Optional<OrderId> id = OrderId.parse(typed.replaceFirst("^#", "").toLowerCase(Locale.ROOT));
            String number = Pasted.visible(line.code(Heading.TRACKING));
            if (NO_NUMBER.matcher(number).matches()) {
                // Without an order either, it is a remark or a line of totals.
                withoutNumber += id.isPresent() ? 1 : 0;
                return false;
            }
            Entry entry = entries.computeIfAbsent(
                    id.orElseThrow(() -> Refusal.badField(
                            "order", typed.isEmpty() ? "is missing" : Texts.quote(typed) + " is not an order's id")),
                    key -> new Entry(key, line.number(), new LinkedHashSet<>()));
            entry.numbers.add(number);
            if (entry.joined().length() > Shipment.MAX_NUMBER_LENGTH) {
                entry.numbers.remove(number);
                throw Refusal.badField(
                        "tracking", "may have at most " + Shipment.MAX_NUMBER_LENGTH + " characters for one order");
            }
            if (number.chars().anyMatch(Character::isISOControl)) {
                throw Refusal.badField("tracking", "holds a line break or a tab. Give each parcel a row of its own");
            }
            return true;
        }
    }

    public void addTo(Routes routes, Imports imports) {
        imports.add(
                routes,
                Route.post(
                                "/api/admin/shipments/import",
                                "Mark orders as shipped from a carrier's file of tracking numbers")
                        .answers(200, TrackingImport.class)
                        .resumable(),
                Heading.class,
                Reading::new,
                (call, file) -> database.transaction(sql -> apply(sql, file, Imports.isPreview(call))));
    }

    private TrackingImport apply(Sql sql, Reading file, boolean preview) {
        List<TrackingRow> rows = new ArrayList<>();
        List<Map<OrderId, String>> batches = new ArrayList<>();
        for (List<Entry> entries : file.entries.values().stream()
                .gather(Gatherers.windowFixed(Shipments.MAX_ITEMS))
                .toList()) {
            Map<OrderId, Stored> stored = find(sql, entries, preview);
            Map<OrderId, String> changed = new LinkedHashMap<>();
            for (Entry entry : entries) {
                Stored found = stored.get(entry.id);
                if (found == null) {
                    file.faults.add(entry.row, "order", "there is no such order as " + entry.id);
                } else if (found.order.status() != OrderStatus.PAID) {
                    file.faults.add(
                            entry.row, "order", entry.id + " is " + Json.name(found.order.status()) + ", not paid");
                } else {
                    rows.add(row(entry, found));
                    if (rows.getLast().change() != TrackingRow.Change.UNCHANGED) {
                        changed.put(entry.id, entry.joined());
                    }
                }
            }
            batches.add(changed);
        }
        if (file.faults.any()) {
            throw file.faults.refusal();
        }
        if (!preview) {
            batches.forEach(batch -> shipping.mark(sql, batch));
        }
        return new TrackingImport(
                count(rows, TrackingRow.Change.SHIPPED),
                count(rows, TrackingRow.Change.CORRECTED),
                count(rows, TrackingRow.Change.UNCHANGED),
                file.withoutNumber,
                rows.stream().limit(ROWS_SHOWN).toList());
    }

    private static Map<OrderId, Stored> find(Sql sql, List<Entry> entries, boolean preview) {
        List<OrderId> ids = entries.stream().map(Entry::id).toList();
        if (!preview) {
            Shipping.lock(sql, ids);
        }
        return sql
                .list(
                        "SELECT o.*, " + Details.COLUMN + " FROM (SELECT * FROM orders WHERE " + OrderId.condition(ids)
                                + ") o" + Details.JOIN,
                        row -> new Stored(OrderRow.read(row), Details.recipient(row)))
                .stream()
                .collect(Collectors.toMap(found -> found.order.id(), found -> found));
    }

    private static TrackingRow row(Entry entry, Stored found) {
        String before = found.order.trackingNumber();
        TrackingRow.Change change = before == null
                ? TrackingRow.Change.SHIPPED
                : before.equals(entry.joined()) ? TrackingRow.Change.UNCHANGED : TrackingRow.Change.CORRECTED;
        return new TrackingRow(entry.row, entry.id.toString(), found.recipient, entry.joined(), change);
    }

    private static int count(List<TrackingRow> rows, TrackingRow.Change change) {
        return (int) rows.stream().filter(row -> row.change() == change).count();
    }
}
