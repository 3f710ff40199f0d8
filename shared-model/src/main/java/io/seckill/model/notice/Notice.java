package io.seckill.model.notice;

import io.seckill.model.Doc;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One mail or SMS. Its text and its address are looked up when it is sent, and are not kept. */
public record Notice(
        String id,
        NoticeKind kind,
        Channel channel,
        @Doc("Null in a notice to staff") @Nullable String shopperId,
        @Nullable String saleId,
        @Nullable String orderId,
        @Doc("When its cause happened") Instant happenedAt,

        @Doc("`delivered` means that the mail server or the gateway took it")
        NoticeState state,

        int attempts,
        @Nullable Instant lastAttemptAt,
        @Nullable String lastError,
        @Nullable Instant nextAttemptAt) {}
