package io.seckill.server.node;

import io.seckill.server.auth.AuthVerticle;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.staff.AdminPassword;
import io.seckill.server.staff.ApiKeys;
import io.seckill.server.staff.Callers;
import io.seckill.server.staff.SecondFactorRoutes;
import io.seckill.server.staff.SecondFactors;
import io.seckill.server.staff.StaffRoutes;
import io.seckill.server.staff.StaffSessionRoutes;
import io.seckill.server.web.Admission;

/** Shoppers' and staff's accounts, and who is calling. */
final class AccountParts {
    final AuthVerticle auth;
    final Admission admission;

    AccountParts(Services s, PublicUrl publicUrl, NoticeParts notices) {
        auth = s.deploy(new AuthVerticle(
                s.vertx,
                s.settings,
                s.mysql,
                s.redis,
                s.clock,
                s.revisions,
                s.troubles,
                s.vault,
                publicUrl,
                notices.codes));
        auth.addTo(s.routes);
        AdminPassword.createFirstOwner(s.database, s.settings);
        ApiKeys keys = new ApiKeys(s.database, s.clock, s.revisions);
        keys.addTo(s.routes);
        SecondFactors factors = new SecondFactors(s.database, s.revisions, s.vault, s.clock);
        StaffSessionRoutes sessions = new StaffSessionRoutes(s.database, s.inbox, s.revisions, auth, factors);
        sessions.addTo(s.routes);
        new SecondFactorRoutes(s.database, s.inbox, s.revisions, factors, sessions, publicUrl).addTo(s.routes);
        new StaffRoutes(s.database, s.inbox, s.revisions, auth.staffPasswords()).addTo(s.routes);
        admission = new Admission(new Callers(keys, auth, factors));
    }
}
