package io.seckill.server.auth;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Session;
import io.seckill.model.account.EmailAddress;
import io.seckill.model.account.SsoExchange;
import io.seckill.server.auth.Sessions.Verdict;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.Sql;
import io.seckill.server.token.Revocations;
import io.seckill.server.token.SessionIds;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Route;
import io.vertx.core.Future;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Exchanges a token of the merchant's identity provider for a session, creating the shopper on first sight. */
public final class SingleSignOn {
    static final String SIGN_IN_URL = "SECKILL_SSO_SIGN_IN_URL";

    private static final List<Set<Contact.Kind>> ADDRESSES_TO_TRY =
            List.of(Set.of(Contact.Kind.values()), Set.of(Contact.Kind.EMAIL), Set.of(Contact.Kind.PHONE), Set.of());

    private final Shoppers shoppers;
    private final Revocations revocations;
    private final @Nullable IdentityProvider provider;
    private final @Nullable String signInUrl;
    private final Function<Identity, Future<Session>> entrance;

    SingleSignOn(
            Settings settings,
            Optional<IdentityProvider> provider,
            Shoppers shoppers,
            Sessions sessions,
            Revocations revocations,
            Desk desk) {
        this.revocations = revocations;
        this.provider = provider.orElse(null);
        this.shoppers = shoppers;
        signInUrl = WebSettings.url(settings, SIGN_IN_URL).map(URI::toString).orElse(null);
        entrance = sessions.entrance(desk, this::findOrCreate);
    }

    Optional<IdentityProvider> provider() {
        return Optional.ofNullable(provider);
    }

    boolean enabled() {
        return provider != null;
    }

    @Nullable
    String signInUrl() {
        return signInUrl;
    }

    public Route route() {
        return SessionRoutes.entrance("/api/sessions/sso", "Sign in with a token from the merchant's identity provider")
                .body(SsoExchange.class)
                .answers(200, Session.class)
                .refuses(ErrorCode.BAD_CREDENTIALS, ErrorCode.WRONG_STATE)
                .async(this::exchange);
    }

    private Future<Session> exchange(Call call) {
        if (provider == null) {
            throw new Refusal(ErrorCode.WRONG_STATE, "Single sign-on is not set up");
        }
        return provider.identify(call.body(SsoExchange.class).token())
                .compose(this::enter)
                .map(session -> Cookies.keep(call, session));
    }

    /** For someone whom this provider, or that of OpenID Connect, has vouched for. */
    Future<Session> enter(Identity identity) {
        return revocations.retired(sessionId(identity))
                ? Future.failedFuture(Sessions.SPENT)
                : entrance.apply(identity);
    }

    /** It comes from the token, which can therefore begin only one. With no password, these accounts keep their first generation. */
    private static long sessionId(Identity identity) {
        return SessionIds.of(0, identity.tokenHash());
    }

    private List<Verdict> findOrCreate(Sql sql, List<Identity> batch) {
        Map<String, Long> found = new HashMap<>();
        List<Identity> missing = find(sql, batch, found);
        // An address that another account has is left out: sharing one must not open that account.
        for (Set<Contact.Kind> kept : ADDRESSES_TO_TRY) {
            if (!missing.isEmpty()) {
                sql.insertAll(
                        "INSERT INTO shoppers (id, sso_identity, phone, phone_proven, email, created_at)",
                        missing.stream().map(identity -> row(identity, kept)).toList(),
                        "ON DUPLICATE KEY UPDATE id = id");
                missing = find(sql, missing, found);
            }
        }
        if (!missing.isEmpty()) {
            throw new Outage("A shopper was erased while signing in");
        }
        return batch.stream()
                .<Verdict>map(identity -> new Verdict.Admitted(
                        new Caller.Shopper(requireNonNull(found.get(identity.key())), sessionId(identity), 0)))
                .toList();
    }

    private @Nullable Object[] row(Identity identity, Set<Contact.Kind> kept) {
        String phone = kept.contains(Contact.Kind.PHONE) && identity.phone() != null
                ? shoppers.phones().read(identity.phone()).orElse(null)
                : null;
        String email = kept.contains(Contact.Kind.EMAIL) && identity.email() != null
                ? EmailAddress.read(identity.email()).orElse(null)
                : null;
        return new @Nullable Object[] {
            Ids.next(),
            identity.key(),
            phone,
            phone != null,
            email,
            shoppers.clock().millis()
        };
    }

    /** Adds the accounts that exist to {@code found}, and gives the identities that have none. */
    private static List<Identity> find(Sql sql, List<Identity> identities, Map<String, Long> found) {
        // The keys are our own hexadecimal. Written out, they spare each batch the preparing of a statement.
        sql.each(
                "SELECT sso_identity, id FROM shoppers WHERE sso_identity IN "
                        + identities.stream().map(Identity::key).collect(joining("','", "('", "')")),
                row -> found.put(row.getString(1), row.getLong(2)));
        return identities.stream()
                .filter(identity -> !found.containsKey(identity.key()))
                .toList();
    }
}
