package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Choice;
import io.seckill.console.form.Entry;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.form.Parsers;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An instant, typed as a date and a time in a sale's zone. A time that the zone skips is refused; one that it repeats is asked about. */
final class Moment {
    private final Supplier<@Nullable ZoneId> zone;
    private final Entry<LocalDate> date;
    private final Entry<LocalTime> time;
    private final Choice<ZoneOffset> occurrence;
    private final Instant initial;
    private Consumer<Instant> rule = instant -> {};

    /** The zone's field must come before these in the form. */
    Moment(Form form, String id, String label, ZonedDateTime initial, Supplier<@Nullable ZoneId> zone) {
        this.zone = zone;
        this.initial = initial.toInstant();
        date = form.entry(id + "-date", label, initial.toLocalDate(), Parsers::date)
                .look(Entry.Look.DATE);
        time = form.entry(id, tr("Time"), initial.toLocalTime().truncatedTo(ChronoUnit.SECONDS), this::existingTime);
        List<ZoneOffset> offsets = initial.getZone().getRules().getValidOffsets(initial.toLocalDateTime());
        occurrence = form.choice(
                id + "-occurrence",
                tr("That time occurs twice. Which one?"),
                offsets,
                offsets.size() > 1 ? initial.getOffset() : null,
                this::name);
        occurrence.shownWhen(this::isRepeated);
    }

    /** The rule throws {@link Invalid}. */
    Moment satisfying(Consumer<Instant> condition) {
        rule = condition;
        return this;
    }

    void shownWhen(BooleanSupplier condition) {
        date.shownWhen(condition);
        time.shownWhen(condition);
    }

    void lockedIf(boolean fixed) {
        List.of(date, time, occurrence).forEach(field -> field.lockedIf(fixed));
    }

    /** Empty while it is hidden, at fault or undecided. Left alone, it keeps its part of a second, so that the sale has not moved. */
    Optional<Instant> instant() {
        return resolve(time.valueOrNull(), occurrence.valueOrNull())
                .map(typed -> typed.equals(initial.truncatedTo(ChronoUnit.SECONDS)) ? initial : typed);
    }

    void set(ZonedDateTime next) {
        date.text().set(next.toLocalDate().toString());
        time.text().set(next.toLocalTime().toString());
    }

    private LocalTime existingTime(String typed) {
        LocalTime local = Parsers.time(typed);
        ZoneId where = zone.get();
        LocalDate day = date.valueOrNull();
        if (where != null && day != null && offsets(local).isEmpty()) {
            ZoneOffsetTransition gap = where.getRules().getTransition(day.atTime(local));
            throw new Invalid(tr(
                    "That time does not exist: clocks go from %s to %s",
                    gap.getDateTimeBefore().toLocalTime(),
                    gap.getDateTimeAfter().toLocalTime()));
        }
        resolve(local, occurrence.chosen().get()).ifPresent(rule);
        return local;
    }

    private Optional<Instant> resolve(@Nullable LocalTime local, @Nullable ZoneOffset chosen) {
        List<ZoneOffset> offsets = offsets(local);
        return offsets.stream()
                .filter(offset -> offsets.size() == 1 || offset.equals(chosen))
                .findFirst()
                .map(offset -> date.value().atTime(local).toInstant(offset));
    }

    /** Also stays on show while the chosen occurrence is what puts the time at fault. */
    private boolean isRepeated() {
        List<ZoneOffset> offsets;
        try {
            offsets = offsets(Parsers.time(time.text().get().strip()));
        } catch (Invalid e) {
            return false;
        }
        if (offsets.size() > 1 && !offsets.equals(occurrence.options())) {
            occurrence.options().setAll(offsets);
        }
        return offsets.size() > 1;
    }

    private List<ZoneOffset> offsets(@Nullable LocalTime local) {
        ZoneId where = zone.get();
        LocalDate day = date.valueOrNull();
        return where == null || day == null || local == null
                ? List.of()
                : where.getRules().getValidOffsets(day.atTime(local));
    }

    private String name(ZoneOffset offset) {
        String utc = ZoneId.ofOffset("UTC", offset).getId();
        return occurrence.options().indexOf(offset) == 0
                ? tr("The first, before clocks go back (%s)", utc)
                : tr("The second, after clocks go back (%s)", utc);
    }

    Entry<LocalDate> date() {
        return date;
    }

    Entry<LocalTime> time() {
        return time;
    }

    Choice<ZoneOffset> occurrence() {
        return occurrence;
    }
}
