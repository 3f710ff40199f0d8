package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNull;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.form.Switch;
import io.seckill.console.text.Formats;
import io.seckill.model.sale.GuestList;
import io.seckill.model.sale.SaleAccess;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The sale editor's fields for who is shown the sale and who may enter it. */
final class AccessFields {
    private static final Pattern SEPARATOR = Pattern.compile("[,;，；、\\t\\r\\n]");

    final Switch unlisted;
    final Switch restricted;
    final Entry<List<String>> codes;
    final Entry<List<String>> guests;
    final Switch opensLater;
    final Moment publicAt;
    final Entry<Integer> householdLimit;
    private final List<String> storedGuests;

    AccessFields(
            Form form,
            SaleAccess initial,
            List<String> storedGuests,
            Moment start,
            ZonedDateTime initialStart,
            Supplier<@Nullable ZoneId> zone) {
        this.storedGuests = storedGuests;
        householdLimit = form.whole(
                        "access.householdLimit",
                        tr("Limit per household"),
                        initial.householdLimit(),
                        1,
                        SaleAccess.MAX_HOUSEHOLD_LIMIT)
                .optional(tr("No limit"));
        householdLimit.hint(tr("Accounts with one delivery address, proven phone or mailbox count as one."));
        unlisted = form.toggle("unlisted", tr("Unlisted: only its link leads to it"), initial.unlisted());
        restricted = form.toggle("restricted", tr("Only with a code or an invitation"), initial.restricts());
        codes = form.entry("access.codes", tr("Access codes"), String.join("\n", initial.codes()), AccessFields::codes)
                .look(Entry.Look.PARAGRAPH)
                .optional(tr("One on each line"));
        codes.shownWhen(restricted::value);
        guests = form.entry(
                        "guests",
                        tr("Invited customers"),
                        initial.guestList() ? String.join("\n", storedGuests) : "",
                        AccessFields::guests)
                .look(Entry.Look.PARAGRAPH)
                .optional(tr("Paste email addresses or mobile numbers"));
        guests.shownWhen(restricted::value);
        opensLater =
                form.toggle("opensLater", tr("Early access: open it to everyone later"), initial.publicAt() != null);
        opensLater.shownWhen(restricted::value);
        ZonedDateTime opening = initial.publicAt() == null
                ? initialStart.plusHours(1)
                : initial.publicAt().atZone(initialStart.getZone());
        publicAt = new Moment(form, "access.publicAt", tr("Opens to everyone"), opening, zone).satisfying(at -> {
            if (!start.instant().map(at::isAfter).orElse(true)) {
                throw new Invalid(tr("Must be after the start"));
            }
        });
        publicAt.shownWhen(() -> opensLater.valueOr(false));
        opensLater
                .on()
                .subscribe((before, after) -> start.instant()
                        .ifPresent(at -> publicAt.set(
                                at.atZone(requireNonNull(zone.get())).plusHours(1))));
    }

    /** Throws {@link Invalid}. */
    void require() {
        if (restricted.on().get()
                && codes.text().get().isBlank()
                && guests.text().get().isBlank()) {
            throw new Invalid(tr("Give an access code or invite someone, or nobody can enter."));
        }
    }

    /** For a valid form. */
    SaleAccess value() {
        return new SaleAccess(
                unlisted.value(),
                codes.valueOr(List.of()),
                guests.valueOrNull() != null,
                publicAt.instant().orElse(null),
                householdLimit.valueOrNull());
    }

    /** Empty if the list is as it was. */
    Optional<GuestList> changedGuests() {
        return Optional.of(guests.valueOr(List.of()))
                .filter(typed -> !typed.equals(storedGuests))
                .map(GuestList::new);
    }

    private static List<String> codes(String typed) {
        List<String> codes = items(typed, SaleAccess.MAX_CODES);
        if (codes.stream()
                .anyMatch(code ->
                        code.length() < SaleAccess.MIN_CODE_LENGTH || code.length() > SaleAccess.MAX_CODE_LENGTH)) {
            throw new Invalid(
                    tr("A code has %s to %s characters", SaleAccess.MIN_CODE_LENGTH, SaleAccess.MAX_CODE_LENGTH));
        }
        return codes;
    }

    private static List<String> guests(String typed) {
        return items(typed, GuestList.MAX_GUESTS);
    }

    private static List<String> items(String typed, int most) {
        List<String> items = SEPARATOR
                .splitAsStream(typed)
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .distinct()
                .toList();
        if (items.isEmpty() || items.size() > most) {
            throw new Invalid(tr("From 1 to %s, one on each line", Formats.count(most)));
        }
        return items;
    }
}
