package io.seckill.server.auth;

import io.seckill.model.account.SignInOptions;
import io.seckill.model.account.SignUpMode;
import io.seckill.model.staff.SignInWays;
import io.seckill.server.web.Access;
import io.seckill.server.web.Priority;
import io.seckill.server.web.Rendered;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.List;

/** Tells clients and staff which ways of signing in are on. */
record OptionRoutes(SignUpMode mode, Shoppers shoppers, Codes codes, SingleSignOn sso, OidcSettings oidc) {
    void addTo(Routes routes) {
        routes.add(Route.get("/api/admin/sign-in-ways", "Whether shoppers have a way in")
                .answers(200, SignInWays.class)
                .blocking(_ -> ways()));
        routes.add(Route.get("/api/sign-in-options", "The ways of signing in that are on")
                .access(Access.PUBLIC)
                .priority(Priority.ENTER)
                .answers(200, SignInOptions.class)
                .answersEmpty(304)
                .direct(call -> call.json(Rendered.of(options()))));
    }

    /** Awaits. */
    SignInWays ways() {
        return new SignInWays(options(), shoppers.any());
    }

    private SignInOptions options() {
        List<String> countries = codes.smsCountries();
        return new SignInOptions(
                mode,
                !countries.isEmpty(),
                shoppers.phones().region(),
                sso.enabled(),
                sso.signInUrl(),
                codes.mails(),
                countries,
                oidc.name());
    }
}
