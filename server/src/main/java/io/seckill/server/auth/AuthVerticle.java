package io.seckill.server.auth;

import io.seckill.model.account.SignUpMode;
import io.seckill.model.staff.SignInWays;
import io.seckill.server.channel.CodeSender;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.DeskVerticle;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.MySql;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.RedisServer;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.Troubles;
import io.seckill.server.token.Revocations;
import io.seckill.server.token.Tokens;
import io.seckill.server.token.Vault;
import io.seckill.server.web.Admission;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Accounts, sessions and every way of signing in. It owns the tokens, the password hashers and its own connections, so that
 * a storm of sign-ins takes nothing from purchases or from staff.
 */
public final class AuthVerticle extends DeskVerticle implements Admission.Authenticator {
    private static final Logger LOG = LoggerFactory.getLogger(AuthVerticle.class);
    private static final int CONNECTIONS = 4;
    private static final int MAX_WAITING = 4096;
    private static final int LOOKUPS_AT_ONCE = 500;

    private final Settings settings;
    private final Redis redis;
    private final Tokens tokens;
    private final Shoppers shoppers;
    private final Passwords passwords;
    private final SessionTable sessionTable;
    private final Sessions sessions;
    private final SingleSignOn sso;
    private final OptionRoutes options;
    private final List<Consumer<Routes>> features = new ArrayList<>();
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
            Troubles troubles,
            Vault vault,
            PublicUrl publicUrl,
            CodeSender sender) {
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
        SignUpMode mode = settings.choice("SECKILL_SIGNUP", SignUpMode.CLOSED);

        Quotas quotas = Quotas.ofShoppers(redis, desk.spaced());
        CodePolicy policy = new CodePolicy(revisions, shoppers.phones());
        CodeLimits limits = new CodeLimits(settings, quotas, policy, clock);
        Codes codes = new Codes(redis, policy, limits, sender, desk.spaced());
        CodeSignIn byCode = new CodeSignIn(shoppers, codes, tokens, sessions, desk, mode);
        PasswordChecks checks = new PasswordChecks(inbox, passwords, quotas, KnownDevices.byPassword(settings));
        Batcher<String, Optional<Credentials>> byPhone =
                desk.batcher(LOOKUPS_AT_ONCE, MAX_WAITING, shoppers::withPhones);
        features.add(new SessionRoutes(inbox, shoppers, sessions, passwords, checks, byPhone, byCode)::addTo);
        features.add(new SignUpRoutes(inbox, shoppers, passwords, quotas, codes, mode)::addTo);
        features.add(new CodeRoutes(inbox, shoppers, sessions, passwords, codes, limits, mode)::addTo);
        features.add(policy::addTo);
        if (mode == SignUpMode.VERIFIED
                && !codes.mails()
                && codes.smsCountries().isEmpty()) {
            LOG.warn("SECKILL_SIGNUP is verified, so nobody can sign up until mail or SMS is set up");
        }

        ProviderDocuments documents = new ProviderDocuments(vertx);
        sso = new SingleSignOn(
                settings,
                IdentityProvider.from(vertx, settings, clock, documents),
                shoppers,
                sessions,
                tokens.revocations(),
                desk);
        OidcSettings oidc = new OidcSettings(revisions, vault, publicUrl, documents);
        features.add(oidc::addTo);
        features.add(
                new OidcRoutes(
                        oidc,
                        sso,
                        desk,
                        provider -> new OidcClient(vertx, provider, oidc.secret(provider), documents, clock))::addTo);
        options = new OptionRoutes(mode, shoppers, codes, sso, oidc);
        features.add(options::addTo);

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
        features.forEach(feature -> feature.accept(routes));
        routes.add(sso.route());
    }

    /** A plain function: whom the call's bearer token, or a shopper's cookie, stands for. */
    @Override
    public @Nullable Caller identify(Call call) {
        boolean forStaff = call.route().access().forStaff();
        String bearer = Tokens.bearer(call);
        if (bearer != null || forStaff) {
            return tokens.check(bearer, forStaff);
        }
        Caller holder = tokens.check(Cookies.accessToken(call), false);
        return holder == null || Cookies.meantForAnother(call, holder.id()) ? null : holder;
    }

    /** A good cookie that identified nobody is that of another account than the page shows. */
    @Override
    public @Nullable Refusal explain(Call call) {
        boolean byCookie = !call.route().access().forStaff() && !Tokens.hasBearer(call);
        return byCookie && tokens.check(Cookies.accessToken(call), false) != null ? Cookies.ACCOUNT_CHANGED : null;
    }

    /** Whether shoppers have a way in. Awaits. */
    public SignInWays ways() {
        return options.ways();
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
        return new PasswordChecks(inbox, staffPasswords, Quotas.ofStaff(redis), KnownDevices.byPassword(settings));
    }
}
