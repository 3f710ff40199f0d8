package io.seckill.model.defence;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import java.util.List;

public record DefenceSettings(
        @Doc("Whether repeated violations of a rate limit bring a ban")
        boolean autoBan,

        @Doc("Violations a minute that ban a shopper; an address takes ten times as many")
        @Limit(min = 1, max = 100_000)
        int banAfterViolations,

        @Doc("How long an automatic ban lasts") @Limit(min = 1, max = 86_400)
        int banSeconds,

        @Doc("Event-loop lag that, when it persists, sheds load") @Limit(min = 10, max = 60_000)
        int maxLagMillis,

        @Doc("Unanswered requests on a node, each for browsing, entering and buying") @Limit(min = 1, max = 1_000_000)
        int maxInFlight,

        @Doc("Waits and streams that one account may have open on a node") @Limit(min = 1, max = 100_000)
        int maxWaitsPerClient,

        @Doc("Sites whose pages may call the shoppers' API, such as https://shop.example") @Limit(max = 100)
        List<String> corsOrigins) {

    public static final DefenceSettings DEFAULTS = new DefenceSettings(true, 500, 600, 200, 10_000, 200, List.of());

    public DefenceSettings withCorsOrigins(List<String> origins) {
        return new DefenceSettings(
                autoBan, banAfterViolations, banSeconds, maxLagMillis, maxInFlight, maxWaitsPerClient, origins);
    }
}
