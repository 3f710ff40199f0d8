package io.seckill.server.auth;

import io.seckill.model.account.SignUpMode;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.DeskVerticle;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.MySql;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.RedisServer;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.Troubles;
import io.seckill.server.token.Revocations;
import io.seckill.server.token.Tokens;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Accounts, sessions and every way of signing in. It owns the tokens, the password hashers and its own connections, so that
 * a storm of sign-ins takes nothing from purchases or from staff.
 */
public final class AuthVerticle extends DeskVerticle {
    private static final int CONNECTIONS = 4;
    private static final int MAX_WAITING = 4096;

    private final Settings settings;
    private final Redis redis;
    private final Tokens tokens;
    private final Shoppers shoppers;
    private final Passwords passwords;
    private final SessionTable sessionTable;
    private final Sessions sessions;
    private final SingleSignOn sso;
    private final SessionRoutes sessionRoutes;
    private final SignUpRoutes signUpRoutes;
    private final Sessions staffSessions;
    private final Passwords staffPasswords;
    private long nextToSweep;

    public AuthVerticle(
            Vertx vertx,
            Settings settings,
            MySql mysql,
            RedisServer redisServer,
            Clock clock,
            Revisions revisions,
            Troubles troubles) {
        super(new Desk(troubles));
        this.settings = settings;
        Database database = mysql.database(CONNECTIONS);
        Inbox inbox = desk.inbox(CONNECTIONS, MAX_WAITING);
        redis = new Redis(redisServer);
        tokens = new Tokens(vertx, settings, clock, new Revocations(database, clock, revisions));
        shoppers = new Shoppers(database, clock, revisions, new Phones(settings, database, revisions));
        passwords = new Passwords(vertx, "password", Argon2.AT_ONCE);
        sessionTable = new SessionTable(database, clock, false);
        sessions = new Sessions(settings, sessionTable, redis, desk, inbox, tokens);
        Quotas quotas = Quotas.ofShoppers(redis);
        Codes codes = SmsWebhook.from(vertx, settings, clock)
                .map(sms -> new Codes(redis, quotas, sms))
                .orElse(null);
        sso = new SingleSignOn(
                settings,
                IdentityProvider.from(vertx, settings, clock),
                shoppers,
                sessions,
                tokens.revocations(),
                desk);
        sessionRoutes = new SessionRoutes(
                inbox,
                shoppers,
                sessions,
                passwords,
                new PasswordChecks(inbox, passwords, quotas, new KnownDevices(settings)));
        signUpRoutes = new SignUpRoutes(
                inbox,
                shoppers,
                sessions,
                passwords,
                quotas,
                settings.choice("SECKILL_SIGNUP", SignUpMode.CLOSED),
                codes);
        // Staff have a thread of their own, so that no crowd of shoppers keeps them out.
        staffPasswords = new Passwords(vertx, "staff-password", 1);
        staffSessions = new Sessions(settings, new SessionTable(database, clock, true), redis, desk, inbox, tokens);
    }

    @Override
    public Future<?> start() {
        desk.every("revocation-sweep", Duration.ofMinutes(1), tokens.revocations()::sweep);
        desk.every("session-sweep", Duration.ofSeconds(15), () -> nextToSweep = sessionTable.sweep(nextToSweep));
        sso.provider().ifPresent(provider -> provider.followKeys(desk));
        return redis.open(vertx);
    }

    public void addTo(Routes routes) {
        sessionRoutes.addTo(routes);
        signUpRoutes.addTo(routes, sso);
        routes.add(sso.route());
    }

    /** A plain function: whom the call's bearer token, or a shopper's cookie, stands for. */
    public @Nullable Caller identify(Call call) {
        boolean forStaff = call.route().access().forStaff();
        String bearer = Tokens.bearer(call);
        return tokens.check(bearer != null || forStaff ? bearer : Cookies.accessToken(call), forStaff);
    }

    public Tokens tokens() {
        return tokens;
    }

    public Shoppers shoppers() {
        return shoppers;
    }

    public Passwords passwords() {
        return passwords;
    }

    Sessions sessions() {
        return sessions;
    }

    public Sessions staffSessions() {
        return staffSessions;
    }

    public Passwords staffPasswords() {
        return staffPasswords;
    }

    /** Its lookups run in the given inbox, apart from the shoppers'. */
    public PasswordChecks staffChecks(Inbox inbox) {
        return new PasswordChecks(inbox, staffPasswords, Quotas.ofStaff(redis), new KnownDevices(settings));
    }
}
