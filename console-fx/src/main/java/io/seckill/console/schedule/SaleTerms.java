package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import io.seckill.console.form.Choice;
import io.seckill.console.form.Entry;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.form.Parsers;
import io.seckill.console.form.Switch;
import io.seckill.console.text.Formats;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleAccess;
import io.seckill.model.sale.SaleCorrection;
import io.seckill.model.sale.SaleState;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The fields of the sale editor that all of its products share. */
final class SaleTerms {
    private static final Duration OLDEST_START = Duration.ofMinutes(5);
    private static final Duration DRAW_WAITLIST = Duration.ofDays(7);
    private static final List<String> ZONES =
            ZoneId.getAvailableZoneIds().stream().sorted().toList();

    final Entry<ZoneId> zone;
    final Moment start;
    final Moment end;
    final Choice<Allocation> allocation;
    final Choice<CaptchaKind> captcha;
    final Entry<Integer> maxQuantity;
    final Entry<Integer> window;
    final Entry<Integer> maxLapsedHolds;
    final Switch requiresAddress;
    final Switch waitlist;
    final Entry<String> outsideSource;
    final Switch ownWaitlistEnd;
    final Moment waitlistEnd;
    final LobbyFields lobby;
    final AccessFields access;
    private final boolean demo;

    /** @param started whether only what can be corrected may change */
    SaleTerms(Form form, NewSale initial, List<String> guests, boolean started, Supplier<Instant> now) {
        ZoneId where = ZoneId.of(initial.zone());
        demo = initial.demo();
        zone = form.entry("zone", tr("Time zone"), where, Parsers::zone).suggesting(ZONES);
        start = new Moment(form, "startsAt", tr("Starts"), initial.startsAt().atZone(where), zone::valueOrNull)
                .satisfying(
                        at -> require(started || at.isAfter(now.get().minus(OLDEST_START)), tr("That is in the past")));
        end = new Moment(form, "endsAt", tr("Ends"), initial.endsAt().atZone(where), zone::valueOrNull)
                .satisfying(at -> {
                    require(start.instant().map(at::isAfter).orElse(true), tr("Must be after the start"));
                    require(at.isAfter(now.get()), tr("That is in the past"));
                });
        allocation = form.choice("allocation", tr("Who gets the units"), initial.allocation());
        lobby = new LobbyFields(form, initial, start, started, now, this::isFairStart);
        captcha = form.choice("captcha", tr("Captcha"), initial.captcha());
        maxQuantity =
                form.whole("maxQuantity", tr("Units per shopper"), initial.maxQuantity(), 1, NewSale.MAX_QUANTITY);
        window = form.entry(
                        "paymentWindowSeconds",
                        tr("Minutes to pay"),
                        minutes(initial.paymentWindowSeconds()),
                        SaleTerms::seconds)
                .optional(tr("No limit"));
        maxLapsedHolds = form.whole("maxLapsedHolds", tr("Unpaid holds allowed"), initial.maxLapsedHolds(), 1, 1000);
        requiresAddress = form.toggle("requiresAddress", tr("Needs a delivery address"), initial.requiresAddress());
        waitlist = form.toggle("waitlist", tr("Waitlist once sold out"), initial.waitlist());
        waitlist.shownWhen(() -> !isDraw() && !isFairStart());
        outsideSource = form.text("outsideSource", tr("Outside value"), initial.outsideSource(), 200)
                .optional(tr("Optional, such as the lottery numbers of that evening"));
        outsideSource
                .hint(tr("Name a public value that nobody knows before the close. You type it in afterwards."))
                .shownWhen(this::isDraw);
        Instant usualEnd = usualWaitlistEnd(initial.allocation(), initial.endsAt());
        Instant listEnd = requireNonNullElse(initial.waitlistEndsAt(), usualEnd);
        ownWaitlistEnd =
                form.toggle("ownWaitlistEnd", tr("Close the waitlist at another time"), !listEnd.equals(usualEnd));
        ownWaitlistEnd.shownWhen(this::hasWaitlist);
        waitlistEnd = new Moment(
                        form, "waitlistEndsAt", tr("Waitlist closes"), listEnd.atZone(where), zone::valueOrNull)
                .satisfying(at -> require(
                        end.instant()
                                .map(close -> isDraw() ? at.isAfter(close) : !at.isBefore(close))
                                .orElse(true),
                        tr("Must be after the end")));
        waitlistEnd.shownWhen(() -> ownWaitlistEnd.valueOr(false));
        access = new AccessFields(
                form, initial.access(), guests, start, initial.startsAt().atZone(where), zone::valueOrNull);
        start.lockedIf(started);
        List.of(zone, allocation, maxQuantity, maxLapsedHolds, requiresAddress, waitlist, outsideSource)
                .forEach(field -> field.lockedIf(started));

        allocation.chosen().subscribe(this::followUsualWindow);
        allocation.chosen().subscribe(chosen -> allocation.hint(chosen == null ? "" : explanation(chosen)));
        ownWaitlistEnd
                .on()
                .subscribe((before, after) -> end.instant()
                        .ifPresent(at -> waitlistEnd.set(
                                usualWaitlistEnd(allocation.value(), at).atZone(zone.value()))));
    }

    /** The usual terms, for a sale that starts at the next full hour. */
    static NewSale usual(Instant now, ZoneId zone) {
        Instant start =
                now.atZone(zone).truncatedTo(ChronoUnit.HOURS).plusHours(1).toInstant();
        NewSale plain = NewSale.of("", 0, 1, start, start.plus(Duration.ofHours(2)));
        return new NewSale(
                "",
                0,
                1,
                start,
                plain.endsAt(),
                ZONES.contains(zone.getId()) ? zone.getId() : plain.zone(),
                plain.maxQuantity(),
                plain.paymentWindowSeconds(),
                plain.maxLapsedHolds(),
                plain.captcha(),
                false,
                null,
                null,
                false,
                false,
                plain.allocation(),
                false,
                null,
                null,
                null,
                plain.access());
    }

    static NewSale of(Sale sale, SaleAccess access) {
        return new NewSale(
                "",
                sale.priceMinor(),
                sale.stock(),
                sale.startsAt(),
                sale.endsAt(),
                sale.zone(),
                sale.maxQuantity(),
                sale.paymentWindowSeconds(),
                sale.maxLapsedHolds(),
                sale.captcha(),
                sale.requiresAddress(),
                sale.campaignId(),
                sale.option(),
                sale.state() == SaleState.DRAFT,
                sale.demo(),
                sale.allocation(),
                sale.waitlistEndsAt() != null,
                sale.waitlistEndsAt(),
                sale.outsideSource(),
                sale.currency(),
                access,
                sale.lobbyOpensAt(),
                sale.claimSeconds());
    }

    /** For a valid form. */
    NewSale applyTo(Line line, @Nullable String campaignId, boolean draft) {
        return new NewSale(
                line.product().id(),
                line.priceMinor(),
                line.units().value(),
                start.instant().orElseThrow(),
                end.instant().orElseThrow(),
                zone.value().getId(),
                maxQuantity.value(),
                window.valueOrNull(),
                maxLapsedHolds.value(),
                captcha.value(),
                requiresAddress.value(),
                campaignId,
                line.option(),
                draft,
                demo,
                allocation.value(),
                hasWaitlist(),
                waitlistEnd.instant().orElse(null),
                outsideSource.valueOrNull(),
                line.product().currency(),
                access.value(),
                lobby.opensAt().orElse(null),
                lobby.claimSeconds.valueOrNull());
    }

    /** For a valid form. */
    SaleCorrection correctionOf(Line line) {
        return new SaleCorrection(
                line.priceMinor(),
                end.instant().orElseThrow(),
                waitlistEnd.instant().orElse(null),
                captcha.value(),
                window.valueOrNull(),
                access.value());
    }

    Optional<Instant> waitlistCloses() {
        return waitlistEnd
                .instant()
                .or(() -> end.instant().map(at -> usualWaitlistEnd(allocation.value(), at)))
                .filter(at -> hasWaitlist());
    }

    private boolean isDraw() {
        return allocation.valueOrNull() == Allocation.DRAW;
    }

    private boolean hasWaitlist() {
        return isDraw() || isFairStart() || waitlist.valueOr(false);
    }

    private boolean isFairStart() {
        return allocation.valueOrNull() == Allocation.FAIR_START;
    }

    private static String explanation(Allocation allocation) {
        return switch (allocation) {
            case FIRST_COME -> tr("The fastest clicks win.");
            case DRAW -> tr("Shoppers enter until the end, and are then drawn.");
            case FAIR_START -> tr("Shoppers wait in a lobby, and are drawn into a line at the start.");
        };
    }

    /** A draw's winners are not at their screens, so its usual window is longer. One that the user has changed stays. */
    private void followUsualWindow(Allocation before, Allocation after) {
        if (window.text().get().equals(minutes(usualWindow(before)))) {
            window.text().set(minutes(usualWindow(after)));
        }
    }

    private static int usualWindow(Allocation allocation) {
        return allocation == Allocation.DRAW ? NewSale.DRAW_WINDOW_SECONDS : 600;
    }

    private static Instant usualWaitlistEnd(Allocation allocation, Instant end) {
        return allocation == Allocation.DRAW ? end.plus(DRAW_WAITLIST) : end;
    }

    /** Two decimals tell every number of seconds apart, so an edit keeps a window that the API set. */
    static String minutes(@Nullable Integer seconds) {
        return seconds == null ? "" : Formats.exact(Math.round(seconds / 0.6) / 100.0);
    }

    private static int seconds(String minutes) {
        return (int) Math.round(
                60 * Parsers.decimal(0.08, NewSale.MAX_WINDOW_SECONDS / 60.0).apply(minutes));
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new Invalid(otherwise);
        }
    }
}
