package io.seckill.model.customer;

import io.seckill.model.Doc;
import io.seckill.model.account.Language;
import io.seckill.model.delivery.SavedAddress;
import io.seckill.model.notice.Notice;
import io.seckill.model.report.OrderDetail;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the shop keeps about a shopper, for them to take away. */
public record PersonalData(
        String shopperId,
        @Nullable String phone,
        @Nullable String email,
        @Nullable Language language,
        @Nullable Instant createdAt,
        List<SavedAddress> addresses,
        @Doc("Newest first") List<OrderDetail> orders,
        @Doc("Newest first") List<Notice> notices) {}
