package io.seckill.server.payment;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.payment.DayComparison;
import io.seckill.model.payment.DayComparison.Difference;
import io.seckill.model.payment.FindingKind;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds a day of a provider's own list of transactions against the books, and records what they missed. Calls await. */
record Comparisons(Database database, Clock clock, ProviderQueue queue, Reports reports) {

    private static final Logger LOG = LoggerFactory.getLogger(Comparisons.class);
    private static final int MAX_FINDINGS = 200;
    private static final int MAX_PAGES = 10_000;

    /** A shop that was stopped for longer has the earlier days compared on request. */
    private static final int DAYS_TO_CATCH_UP = 7;

    private static final Duration RETRY = Duration.ofHours(1);

    /** Ids follow their node's clock, and the books' times the shared one. */
    private static final Duration CLOCK_SKEW = Duration.ofHours(1);

    /** Compares each past day that no node has, since the account's first attempt. A list that is not ready is tried hourly. */
    void compareDue(Provider provider) {
        long nowMillis = clock.millis();
        long firstMillis = database.call(sql -> sql.number(
                "SELECT created_at FROM payment_attempts WHERE provider = ? AND account = ? ORDER BY id LIMIT 1",
                provider.name(),
                provider.account()));
        LocalDate today = dayOf(provider, nowMillis);
        for (LocalDate day : today.minusDays(DAYS_TO_CATCH_UP).datesUntil(today).toList()) {
            if (firstMillis > 0 && !day.isBefore(dayOf(provider, firstMillis)) && claim(provider, day)) {
                try {
                    compare(provider, day);
                } catch (Refusal refusal) {
                    LOG.info("{} is to be compared later: {}", day, refusal.getMessage());
                }
            }
        }
    }

    /** A comparison that was made before its day was over does not count. */
    private boolean claim(Provider provider, LocalDate day) {
        long nowMillis = clock.millis();
        return database.call(sql -> {
            sql.update(
                    "INSERT IGNORE INTO payment_comparisons (day, provider, tried_at) VALUES (?, ?, 0)",
                    day.toString(),
                    provider.name());
            return sql.update(
                            "UPDATE payment_comparisons SET tried_at = ? WHERE day = ? AND provider = ? AND NOT final AND tried_at < ?",
                            nowMillis,
                            day.toString(),
                            provider.name(),
                            nowMillis - RETRY.toMillis())
                    > 0;
        });
    }

    DayComparison compare(Provider provider, LocalDate day) {
        long beganMillis = clock.millis();
        if (day.isAfter(dayOf(provider, beganMillis))) {
            throw Refusal.badField("day", "must not be in the future");
        }
        Tally tally = new Tally(provider);
        String cursor = null;
        int pages = 0;
        do {
            Provider.Listing page = page(provider, day, cursor, ++pages);
            page.transactions().forEach(transaction -> tally.add(transaction, reports));
            cursor = page.next();
        } while (cursor != null);
        long endMillis = startOf(provider, day.plusDays(1));
        database.call(
                sql -> tally.addUnlisted(sql.patient(), startOf(provider, day), Math.min(endMillis, beganMillis)));
        DayComparison result = tally.result(day, Instant.ofEpochMilli(beganMillis));
        database.update(
                "REPLACE INTO payment_comparisons VALUES (?, ?, ?, ?, ?, ?)",
                day.toString(),
                provider.name(),
                beganMillis,
                Json.text(result),
                result.unexplained(),
                beganMillis >= endMillis);
        return result;
    }

    private Provider.Listing page(Provider provider, LocalDate day, @Nullable String cursor, int number) {
        if (number > MAX_PAGES) {
            throw refusal(provider, "it has over " + MAX_PAGES + " pages");
        }
        return switch (queue.paced(provider, () -> provider.transactions(day, cursor))) {
            case Outcome.Done<Provider.Listing>(Provider.Listing listing) -> listing;
            case Outcome.Refused<Provider.Listing>(String reason) -> throw refusal(provider, reason);
            case Outcome.Unknown<Provider.Listing>(String reason) -> throw refusal(provider, reason);
            case Outcome.SlowDown<Provider.Listing> _ -> throw refusal(provider, "it is called too often");
        };
    }

    private static Refusal refusal(Provider provider, String reason) {
        return new Refusal(
                ErrorCode.PROVIDER_REFUSED, provider.name().title() + " did not give the day's list: " + reason);
    }

    private static LocalDate dayOf(Provider provider, long millis) {
        return LocalDate.ofInstant(Instant.ofEpochMilli(millis), provider.dayZone());
    }

    private static long startOf(Provider provider, LocalDate day) {
        return day.atStartOfDay(provider.dayZone()).toInstant().toEpochMilli();
    }

    private static final class Tally {

        private final Provider provider;
        private final Set<String> charges = new HashSet<>();
        private final Set<String> refunds = new HashSet<>();
        private final List<Difference> findings = new ArrayList<>();
        private int matched;

        Tally(Provider provider) {
            this.provider = provider;
        }

        void add(Transaction transaction, Reports reports) {
            Taken taken = reports.take(provider, transaction);
            Difference missed = switch (transaction) {
                case Transaction.Charge charge -> {
                    charges.add(charge.chargeId());
                    yield finding(FindingKind.MISSED_PAYMENT, charge, charge.amountMinor(), charge.currency());
                }
                case Transaction.Refund refund -> {
                    refunds.add(refund.chargeId() + " " + refund.reference());
                    yield finding(FindingKind.MISSED_REFUND, refund, refund.amountMinor(), refund.currency());
                }
                case Transaction.Dispute dispute ->
                    finding(FindingKind.MISSED_DISPUTE, dispute, dispute.amountMinor(), dispute.currency());
            };
            switch (taken) {
                case FOREIGN -> {}
                case KNOWN -> matched++;
                case RECORDED, DIFFERS ->
                    findings.add(new Difference(
                            taken == Taken.DIFFERS ? FindingKind.DIFFERS : missed.kind(),
                            missed.reference(),
                            reports.paymentOf(transaction)
                                    .map(payment -> payment.orderId().toString())
                                    .orElse(null),
                            missed.amountMinor(),
                            missed.currency()));
            }
        }

        private static Difference finding(
                FindingKind kind, Transaction transaction, long amountMinor, String currency) {
            return new Difference(kind, transaction.chargeId(), null, amountMinor, currency);
        }

        /** Only what both began and ended within the day, since the provider's own instant may be anywhere between. */
        Tally addUnlisted(Sql sql, long fromMillis, long untilMillis) {
            String sameAccount =
                    " AND EXISTS (SELECT 1 FROM payment_attempts a WHERE a.sale_id = p.sale_id AND a.serial = p.serial"
                            + " AND a.state = 'paid' AND a.account = ? AND a.mode = ? AND a.created_at >= ?)";
            sql.each(
                    "SELECT * FROM payments p FORCE INDEX (payments_id) WHERE id >= ? AND id < ? AND received_at >= ? AND received_at < ? AND source = ?"
                            + sameAccount,
                    row -> {
                        PaymentRow payment = PaymentRow.read(row);
                        if (!charges.contains(payment.reference())) {
                            addUnlisted(FindingKind.PAYMENT_NOT_LISTED, payment, payment.totalMinor());
                        }
                    },
                    Ids.firstAt(fromMillis - CLOCK_SKEW.toMillis()),
                    Ids.firstAt(untilMillis + CLOCK_SKEW.toMillis()),
                    fromMillis,
                    untilMillis,
                    provider.name(),
                    provider.account(),
                    provider.mode(),
                    fromMillis);
            sql.each(
                    "SELECT p.*, r.reference AS refund_reference, r.amount_minor AS refund_minor FROM refunds r JOIN payments p ON p.id = r.payment_id"
                            + " WHERE r.settled_at >= ? AND r.settled_at < ? AND r.created_at >= ? AND r.provider = ? AND r.state = 'succeeded'"
                            + " AND r.origin <> 'provider'" + sameAccount,
                    row -> {
                        PaymentRow payment = PaymentRow.read(row);
                        if (!refunds.contains(payment.reference() + " " + row.getString("refund_reference"))) {
                            addUnlisted(FindingKind.REFUND_NOT_LISTED, payment, row.getLong("refund_minor"));
                        }
                    },
                    fromMillis,
                    untilMillis,
                    fromMillis,
                    provider.name(),
                    provider.account(),
                    provider.mode(),
                    0);
            return this;
        }

        private void addUnlisted(FindingKind kind, PaymentRow payment, long amountMinor) {
            findings.add(new Difference(
                    kind, payment.reference(), payment.orderId().toString(), amountMinor, payment.currency()));
        }

        DayComparison result(LocalDate day, Instant at) {
            int recorded = (int) findings.stream()
                    .filter(finding -> finding.kind().recorded())
                    .count();
            return new DayComparison(
                    provider.name(),
                    day.toString(),
                    at,
                    matched,
                    recorded,
                    findings.size() - recorded,
                    findings.stream()
                            .sorted(Comparator.comparing(Difference::kind))
                            .limit(MAX_FINDINGS)
                            .toList());
        }
    }
}
