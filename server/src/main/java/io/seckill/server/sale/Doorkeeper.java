package io.seckill.server.sale;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.seckill.model.ErrorCode;
import io.seckill.model.sale.Admittance;
import io.seckill.server.books.Eligibility;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.RateLimit;
import io.seckill.server.web.Route;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Set;

/**
 * Puts {@link Eligibility#mayEnter} to a shopper. Only a guest list is not in memory: a crowd shares its lookups there,
 * and a shopper who asks again is answered from the last one.
 */
public final class Doorkeeper {
    private static final String CODE = "accessCode";
    private static final int LOOKUPS_PER_QUERY = 500;
    private static final int MAX_LOOKUPS = 32_768;
    private static final int MAX_REMEMBERED = 100_000;

    /** For a shopper who adds a listed address to their account. A change of the list shows at once, by the revision. */
    private static final Duration REMEMBERED_FOR = Duration.ofSeconds(15);

    private record Asked(Guests.Visit visit, long revision) {}

    private final Clock clock;
    private final Offers offers;
    private final Batcher<Guests.Visit, Boolean> lookups;
    private final Cache<Asked, Boolean> answers = Caffeine.newBuilder()
            .expireAfterWrite(REMEMBERED_FOR)
            .maximumSize(MAX_REMEMBERED)
            .executor(Runnable::run)
            .build();

    public Doorkeeper(Database database, Clock clock, Offers offers, Desk desk) {
        this.clock = clock;
        this.offers = offers;
        lookups = desk.batcher(LOOKUPS_PER_QUERY, MAX_LOOKUPS, visits -> {
            Set<Guests.Visit> invited = database.call(sql -> Guests.invited(sql, visits));
            return visits.stream().map(invited::contains).toList();
        });
    }

    /** For a route that asks {@link #admits}. Its limit is also that on guessing codes. */
    public static Route asking(Route route) {
        return route.access(Access.BUYER)
                .priority(Priority.ENTER)
                .limit(RateLimit.perShopper(1, 30))
                .query(CODE, String.class, "For a sale that takes a code");
    }

    public Route route() {
        return asking(Route.get(
                        "/api/sales/{id}/my-access", "Whether the shopper may enter the sale, now or at its start"))
                .answers(200, Admittance.class)
                .refuses(ErrorCode.NOT_FOUND)
                .async(call -> admits(offers.forBuyer(call).listing(), call).map(Admittance::new));
    }

    public Future<Boolean> admits(Listing sale, Call call) {
        String code = call.query(CODE);
        long nowMillis = clock.millis();
        boolean asStranger = Eligibility.mayEnter(sale.row(), code, false, nowMillis);
        if (asStranger || !Eligibility.mayEnter(sale.row(), code, true, nowMillis)) {
            return Future.succeededFuture(asStranger);
        }
        Asked asked = new Asked(new Guests.Visit(sale.scope(), call.shopper().id()), offers.revision());
        Boolean known = answers.getIfPresent(asked);
        return known != null
                ? Future.succeededFuture(known)
                : lookups.ask(asked.visit).onSuccess(isGuest -> answers.put(asked, isGuest));
    }
}
