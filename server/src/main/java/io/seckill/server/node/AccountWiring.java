package io.seckill.server.node;

import io.seckill.server.auth.Cookies;
import io.seckill.server.auth.Passwords;
import io.seckill.server.auth.RehearsalSessions;
import io.seckill.server.auth.SessionRoutes;
import io.seckill.server.auth.Sessions;
import io.seckill.server.auth.Shoppers;
import io.seckill.server.auth.SignUpRoutes;
import io.seckill.server.auth.SingleSignOn;
import io.seckill.server.captcha.Captchas;
import io.seckill.server.path.PathRoutes;
import io.seckill.server.platform.Platform;
import io.seckill.server.staff.AdminPassword;
import io.seckill.server.staff.ApiKeys;
import io.seckill.server.staff.StaffRoutes;
import io.seckill.server.staff.StaffSessionRoutes;
import io.seckill.server.web.Routes;

/** Sign-up, sign-in, staff, captchas and paths. */
final class AccountWiring {
    private AccountWiring() {}

    static void install(Core core) {
        Platform platform = core.platform();
        installShoppers(core);
        installStaff(core);
        new PathRoutes(platform.clock(), core.offers(), new Captchas(platform), core.paths()).addTo(core.routes());
    }

    private static void installShoppers(Core core) {
        Platform platform = core.platform();
        Routes routes = core.routes();
        Passwords passwords = Passwords.ofShoppers(platform, core.door());
        Shoppers shoppers = new Shoppers(platform);
        Sessions sessions = Sessions.ofShoppers(platform, core.tokens());
        SingleSignOn sso = new SingleSignOn(platform, shoppers, sessions);
        Cookies.install(core.door(), core.tokens());
        new SessionRoutes(platform, shoppers, sessions, passwords).addTo(routes);
        new SignUpRoutes(platform, shoppers, sessions, passwords).addTo(routes, sso);
        routes.add(sso.route());
        routes.add(new RehearsalSessions(platform.clock(), core.offers(), core.tokens(), passwords).route());
    }

    private static void installStaff(Core core) {
        Platform platform = core.platform();
        Routes routes = core.routes();
        AdminPassword.createFirstOwner(platform);
        Passwords passwords = Passwords.ofStaff(platform);
        ApiKeys keys = new ApiKeys(platform);
        core.door().authenticateWith(keys::identify);
        keys.addTo(routes);
        new StaffSessionRoutes(platform, Sessions.ofStaff(platform, core.tokens()), passwords).addTo(routes);
        new StaffRoutes(platform, passwords).addTo(routes);
    }
}
