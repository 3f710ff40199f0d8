package io.seckill.console.schedule;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.form.Parsers;
import io.seckill.model.sale.NewSale;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The sale editor's fields for a fair start. The lobby is typed as a length, so that it moves with the start. */
final class LobbyFields {
    private static final int MAX_MINUTES = 366 * 24 * 60;

    final Entry<Duration> length;
    final Entry<Integer> claimSeconds;
    private final Moment start;

    LobbyFields(
            Form form, NewSale initial, Moment start, boolean started, Supplier<Instant> now, BooleanSupplier chosen) {
        this.start = start;
        Duration stored = initial.lobbyOpensAt() == null
                ? NewSale.LOBBY
                : Duration.between(initial.lobbyOpensAt(), initial.startsAt());
        String storedMinutes = SaleTerms.minutes((int) stored.toSeconds());
        length = form.entry("lobbyOpensAt", tr("Minutes that the lobby is open"), storedMinutes, typed -> {
            if (!started && start.instant().filter(at -> !at.isAfter(now.get())).isPresent()) {
                throw new Invalid(tr("A lobby needs a start that is still to come"));
            }
            // Left alone, it keeps its part of a second, so that the lobby has not moved.
            return typed.equals(storedMinutes)
                    ? stored
                    : Duration.ofSeconds(
                            Math.round(60 * Parsers.decimal(0, MAX_MINUTES).apply(typed)));
        });
        length.hint(tr("Before the start. Long enough for everyone to sign in."));
        claimSeconds = form.whole(
                "claimSeconds",
                tr("Seconds to claim a turn"),
                requireNonNullElse(initial.claimSeconds(), NewSale.CLAIM_SECONDS),
                NewSale.MIN_CLAIM_SECONDS,
                NewSale.MAX_CLAIM_SECONDS);
        claimSeconds.hint(tr("Someone who has walked away holds up the line this long."));
        List.of(length, claimSeconds).forEach(field -> field.lockedIf(started).shownWhen(chosen));
    }

    /** Empty unless it is a fair start, with valid times. */
    Optional<Instant> opensAt() {
        return Optional.ofNullable(length.valueOrNull())
                .flatMap(open -> start.instant().map(at -> at.minus(open)));
    }
}
