package io.seckill.server.partner;

import io.seckill.model.ErrorCode;
import io.seckill.model.webhook.SecretChange;
import io.seckill.model.webhook.SigningSecret;
import io.seckill.server.platform.Clock;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Reads and replaces the secret of the checkout or of a webhook. {@code change} stores an edit, and may await. */
public record SecretRoutes(
        Clock clock, Function<Call, Keyring> read, BiFunction<Call, UnaryOperator<Keyring>, Keyring> change) {

    public void addTo(Routes routes, String holderPath, String whose) {
        String path = holderPath + "/secret";
        routes.add(answering(Route.get(path, "Read " + whose + " secret"), read));
        routes.add(answering(
                Route.post(path, "Replace " + whose + " secret; the old one holds for the overlap")
                        .body(SecretChange.class)
                        .refuses(ErrorCode.WRONG_STATE),
                call -> {
                    int overlapSeconds = call.body(SecretChange.class).overlapSeconds();
                    return change.apply(call, keys -> keys.replaced(clock.millis(), overlapSeconds));
                }));
        routes.add(answering(
                Route.delete(path + "/old", "End " + whose + " old secrets now"),
                call -> change.apply(call, Keyring::withoutOld)));
    }

    private Route answering(Route route, Function<Call, Keyring> keys) {
        return route.access(Access.OWNER)
                .answers(200, SigningSecret.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call -> keys.apply(call).show(clock.millis()));
    }
}
