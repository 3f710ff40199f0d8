package io.seckill.model.draw;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

/** The last entry of one quantity that has had its turn. Entries of one quantity have theirs strictly in order. */
public record Served(
        int quantity,

        @Doc("Null for a latecomer") @Nullable Integer rank,

        @Doc("Null for a latecomer") @Nullable String score,

        @Doc("Set once the turns have passed all of the lobby") @Nullable
        Integer latePlace) {}
