package io.seckill.server.books;

import io.seckill.model.draw.Draw;
import org.jspecify.annotations.Nullable;

/** The terms that only a fair start has, and how far its start has come. */
public record FairStart(long lobbyOpensAt, int claimSeconds, Stage stage) {
    /** Latecomers' places follow this one, so they can be listed before the lobby has been counted. */
    public static final int LAST_SEALED_PLACE = Draw.MAX_ENTRIES;

    public enum Stage {
        LOBBY,
        /** The gate has been told to take no more entries, and those that it took are being stored. */
        SEALING,
        /** The list is fixed. Its winners are held, and then the others get their ranks. */
        SEALED,
        /** Units that come back go down the line. */
        SERVING
    }

    public boolean isSealed() {
        return stage.compareTo(Stage.SEALED) >= 0;
    }

    /** Null for a place that is a rank. */
    public static @Nullable Integer latePlace(int place) {
        return place > LAST_SEALED_PLACE ? place - LAST_SEALED_PLACE : null;
    }
}
