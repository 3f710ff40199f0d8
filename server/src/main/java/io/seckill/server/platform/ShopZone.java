package io.seckill.server.platform;

import static java.util.Objects.requireNonNullElse;

import java.time.ZoneId;
import java.util.Optional;

/** The time zone in which the shop counts its days and writes its times. It is UTC until it has been stated. */
public record ShopZone(StatedSetting stated) {
    private static final StatedSetting.Kind KIND = new StatedSetting.Kind(
            "timeZone",
            "SECKILL_TIME_ZONE",
            "a time zone such as Europe/Berlin",
            text -> ZoneId.getAvailableZoneIds().stream()
                    .filter(text.strip()::equalsIgnoreCase)
                    .findFirst(),
            true);

    public ShopZone(Settings settings, Revisions revisions) {
        this(new StatedSetting(KIND, settings, revisions, Optional::empty));
    }

    public ZoneId get() {
        return ZoneId.of(requireNonNullElse(stated.get(), "UTC"));
    }
}
