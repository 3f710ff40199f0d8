package io.seckill.server.report;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.report.Accounts;
import io.seckill.model.report.AccountsLine;
import io.seckill.server.ledger.Turnover;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.ShopZone;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds up the shop's money by day and currency. Rehearsals are left out. Calls await. */
public record AccountBook(Database database, Clock clock, ShopZone zone) {

    static final int MAX_DAYS = 3660;

    private static final String HEADER =
            "date,currency,payments,goods,shipping,tax,other,received,refunded,chargedBack,net,includedTax,refundedTax";

    private enum Part {
        PAYMENTS,
        GOODS,
        SHIPPING,
        TAX,
        OTHER,
        INCLUDED_TAX,
        REFUNDED,
        REFUNDED_TAX,
        CHARGED_BACK
    }

    /** Its time counts in steps of so many milliseconds. */
    private record Source(String rows, String time, long stepMillis, String currency, Map<Part, String> sums) {}

    private static final List<Source> SOURCES = List.of(
            new Source(
                    "turnover WHERE TRUE",
                    "quarter",
                    Turnover.QUARTER_MILLIS,
                    "currency",
                    Map.of(
                            Part.PAYMENTS, "payments",
                            Part.GOODS, "goods_minor",
                            Part.SHIPPING, "shipping_minor",
                            Part.TAX, "tax_minor",
                            Part.INCLUDED_TAX, "included_tax_minor",
                            Part.OTHER, "received_minor - goods_minor - shipping_minor - tax_minor")),
            new Source(
                    "refunds r STRAIGHT_JOIN payments p ON p.id = r.payment_id WHERE r.state = 'succeeded' AND NOT r.rehearsal",
                    "r.settled_at",
                    1,
                    "r.currency",
                    Map.of(
                            Part.REFUNDED, "r.amount_minor",
                            Part.REFUNDED_TAX, "IF(p.reason IS NULL, r.tax_minor + r.included_tax_minor, 0)")),
            new Source(
                    "disputes WHERE state = 'lost'",
                    "closed_at",
                    1,
                    "currency",
                    Map.of(Part.CHARGED_BACK, "amount_minor")));

    private static final class Sums {
        private final Map<Part, Long> parts = new EnumMap<>(Part.class);

        void add(Part part, long amount) {
            parts.merge(part, amount, Long::sum);
        }

        long of(Part part) {
            return parts.getOrDefault(part, 0L);
        }

        AccountsLine line(@Nullable String date, String currency) {
            long received = of(Part.GOODS) + of(Part.SHIPPING) + of(Part.TAX) + of(Part.OTHER);
            return new AccountsLine(
                    date,
                    currency,
                    of(Part.PAYMENTS),
                    of(Part.GOODS),
                    of(Part.SHIPPING),
                    of(Part.TAX),
                    of(Part.OTHER),
                    received,
                    of(Part.REFUNDED),
                    of(Part.CHARGED_BACK),
                    received - of(Part.REFUNDED) - of(Part.CHARGED_BACK),
                    of(Part.INCLUDED_TAX),
                    of(Part.REFUNDED_TAX));
        }
    }

    /** Both days are included. Left out, the range ends today and begins on the first of the month in which it ends. */
    Accounts read(@Nullable LocalDate first, @Nullable LocalDate last) {
        ZoneId shopZone = zone.get();
        LocalDate to = requireNonNullElse(last, LocalDate.ofInstant(clock.instant(), shopZone));
        LocalDate from = requireNonNullElse(first, to.withDayOfMonth(1));
        if (to.isBefore(from) || ChronoUnit.DAYS.between(from, to) >= MAX_DAYS) {
            throw Refusal.badField("to", "must not be before from, nor over " + MAX_DAYS + " days after it");
        }
        long startMillis = from.atStartOfDay(shopZone).toInstant().toEpochMilli();
        long endMillis = to.plusDays(1).atStartOfDay(shopZone).toInstant().toEpochMilli();
        return database.snapshot(sql -> {
            Map<String, Sums> totals = new TreeMap<>();
            Map<LocalDate, Map<String, Sums>> days = new TreeMap<>();
            for (Source source : SOURCES) {
                List<Part> parts = List.copyOf(source.sums.keySet());
                sql.each(
                        "SELECT " + source.time + " DIV " + Turnover.QUARTER_MILLIS / source.stepMillis + ", "
                                + source.currency
                                + parts.stream()
                                        .map(part -> ", SUM(" + source.sums.get(part) + ")")
                                        .collect(Collectors.joining())
                                + " FROM " + source.rows + " AND " + source.time + " >= ? AND " + source.time
                                + " < ? GROUP BY 1, 2",
                        row -> {
                            LocalDate date = LocalDate.ofInstant(
                                    Instant.ofEpochMilli(row.getLong(1) * Turnover.QUARTER_MILLIS), shopZone);
                            Sums day = days.computeIfAbsent(date, _ -> new TreeMap<>())
                                    .computeIfAbsent(row.getString(2), _ -> new Sums());
                            Sums total = totals.computeIfAbsent(row.getString(2), _ -> new Sums());
                            for (int i = 0; i < parts.size(); i++) {
                                day.add(parts.get(i), row.getLong(3 + i));
                                total.add(parts.get(i), row.getLong(3 + i));
                            }
                        },
                        startMillis / source.stepMillis,
                        endMillis / source.stepMillis);
            }
            return new Accounts(
                    from.toString(),
                    to.toString(),
                    shopZone.getId(),
                    lines(null, totals).toList(),
                    days.entrySet().stream()
                            .flatMap(day -> lines(day.getKey().toString(), day.getValue()))
                            .toList());
        });
    }

    private static Stream<AccountsLine> lines(@Nullable String date, Map<String, Sums> byCurrency) {
        return byCurrency.entrySet().stream().map(sums -> sums.getValue().line(date, sums.getKey()));
    }

    /** With no row of totals, which a spreadsheet's own sums would count twice. */
    static void write(Accounts accounts, boolean forExcel, OutputStream out) throws IOException {
        Sheet sheet = new Sheet(out, forExcel, HEADER);
        for (AccountsLine day : accounts.days()) {
            sheet.plain(day.date()).plain(day.currency()).plain(day.payments());
            LongStream.of(
                            day.goodsMinor(),
                            day.shippingMinor(),
                            day.taxMinor(),
                            day.otherMinor(),
                            day.receivedMinor(),
                            day.refundedMinor(),
                            day.chargedBackMinor(),
                            day.netMinor(),
                            day.includedTaxMinor(),
                            day.refundedTaxMinor())
                    .forEach(minor -> sheet.money(minor, day.currency()));
            sheet.endRow();
        }
        sheet.flush();
    }
}
