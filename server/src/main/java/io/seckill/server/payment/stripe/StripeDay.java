package io.seckill.server.payment.stripe;

import static java.util.Objects.requireNonNullElse;

import com.stripe.StripeClient;
import com.stripe.exception.StripeException;
import com.stripe.model.HasId;
import com.stripe.model.StripeCollection;
import com.stripe.param.DisputeListParams;
import com.stripe.param.RefundListParams;
import com.stripe.param.checkout.SessionListParams;
import io.seckill.server.payment.provider.Provider;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What was created on one day, a page at a time. A cursor is one of Stripe's lists and the last id read from it. */
record StripeDay(long fromSeconds, long untilSeconds) {
    static final long PAGE_SIZE = 100;

    enum Part {
        SESSIONS,
        REFUNDS,
        DISPUTES
    }

    static StripeDay of(LocalDate day) {
        return new StripeDay(
                day.atStartOfDay(ZoneOffset.UTC).toEpochSecond(),
                day.plusDays(1).atStartOfDay(ZoneOffset.UTC).toEpochSecond());
    }

    Provider.Listing page(StripeClient client, @Nullable String cursor) throws StripeException {
        String[] place = requireNonNullElse(cursor, Part.SESSIONS.name()).split(" ", 2);
        Part part = Part.valueOf(place[0]);
        StripeCollection<? extends HasId> page = fetch(client, part, place.length == 2 ? place[1] : null, PAGE_SIZE);
        String following = switch (part) {
            case SESSIONS -> Part.REFUNDS.name();
            case REFUNDS -> Part.DISPUTES.name();
            case DISPUTES -> null;
        };
        return new Provider.Listing(
                page.getData().stream()
                        .flatMap(item -> StripeTransactions.of(item).stream())
                        .toList(),
                page.getHasMore() ? part + " " + page.getData().getLast().getId() : following);
    }

    StripeCollection<? extends HasId> fetch(StripeClient client, Part part, @Nullable String after, long limit)
            throws StripeException {
        Map<String, Object> page =
                new HashMap<>(Map.of("created", Map.of("gte", fromSeconds, "lt", untilSeconds), "limit", limit));
        if (after != null) {
            page.put("starting_after", after);
        }
        return switch (part) {
            case SESSIONS ->
                client.v1()
                        .checkout()
                        .sessions()
                        .list(SessionListParams.builder()
                                .setStatus(SessionListParams.Status.COMPLETE)
                                .putAllExtraParam(page)
                                .build());
            case REFUNDS ->
                client.v1()
                        .refunds()
                        .list(RefundListParams.builder().putAllExtraParam(page).build());
            case DISPUTES ->
                client.v1()
                        .disputes()
                        .list(DisputeListParams.builder().putAllExtraParam(page).build());
        };
    }
}
