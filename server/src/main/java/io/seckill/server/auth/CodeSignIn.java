package io.seckill.server.auth;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Session;
import io.seckill.model.account.CodePurpose;
import io.seckill.model.account.Language;
import io.seckill.model.account.SignIn;
import io.seckill.model.account.SignUpMode;
import io.seckill.server.auth.Sessions.Verdict;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.token.Tokens;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lets in whoever proves an address with a code, and gives them an account if they have none. A crowd shares its statements. */
final class CodeSignIn {
    private static final Refusal SINGLE_SIGN_ON = new Refusal(
            ErrorCode.FORBIDDEN, "This address belongs to an account that signs in with the shop's identity provider");
    private static final Refusal CHANGED =
            new Refusal(ErrorCode.UNAVAILABLE, "The account has just changed; ask for a new code");

    /** A right code, from a browser that is signed in as this shopper already, or as {@link Ids#NONE}. */
    private record Proof(Contact contact, Language language, long signedInAs) {}

    private record Account(Credentials credentials, boolean singleSignOn, boolean proven) {}

    private final Shoppers shoppers;
    private final Codes codes;
    private final Tokens tokens;
    private final boolean creates;
    private final Function<Proof, Future<Session>> entrance;

    CodeSignIn(Shoppers shoppers, Codes codes, Tokens tokens, Sessions sessions, Desk desk, SignUpMode mode) {
        this.shoppers = shoppers;
        this.codes = codes;
        this.tokens = tokens;
        creates = mode != SignUpMode.CLOSED;
        entrance = sessions.entrance(desk, this::identify);
    }

    Future<Session> signIn(Call call, SignIn request) {
        Contact contact = Contact.named(shoppers.phones(), request.phone(), request.email());
        Caller present = tokens.check(Tokens.hasBearer(call) ? Tokens.bearer(call) : Cookies.accessToken(call), false);
        long signedInAs = present instanceof Caller.Shopper shopper && !shopper.rehearses() ? shopper.id() : Ids.NONE;
        return codes.spend(call, CodePurpose.SIGN_IN, contact, request.codeId(), request.code())
                .compose(language -> entrance.apply(new Proof(contact, language, signedInAs)))
                .map(session -> Cookies.keep(call, session));
    }

    private List<Verdict> identify(Sql sql, List<Proof> batch) {
        Map<String, Account> accounts = find(sql, batch);
        List<Proof> firsts = batch.stream()
                .filter(proof -> awaitsProof(accounts.get(proof.contact.address())))
                .toList();
        if (!firsts.isEmpty()) {
            noteFirstProofs(firsts);
            firsts.forEach(proof -> accounts.remove(proof.contact.address()));
            accounts.putAll(find(sql, firsts));
        }
        if (creates) {
            accounts.putAll(create(
                    sql,
                    batch.stream()
                            .filter(proof -> !accounts.containsKey(proof.contact.address()))
                            .toList()));
        }
        return batch.stream()
                .map(proof -> judge(accounts.get(proof.contact.address())))
                .toList();
    }

    private static boolean awaitsProof(@Nullable Account account) {
        return account != null && !account.proven && !account.singleSignOn;
    }

    private Verdict judge(@Nullable Account account) {
        if (account == null) {
            return new Verdict.Refused(creates ? CHANGED : SignUpRoutes.CLOSED);
        } else if (account.singleSignOn) {
            return new Verdict.Refused(SINGLE_SIGN_ON);
        }
        // An unproven one was signed up with a password between the look and the insert.
        return account.proven
                ? new Verdict.Admitted(account.credentials.newShopperSession())
                : new Verdict.Refused(CHANGED);
    }

    private void noteFirstProofs(List<Proof> firsts) {
        Map<String, Long> signedInAs = new HashMap<>();
        firsts.forEach(proof -> signedInAs.put(proof.contact.address(), proof.signedInAs));
        shoppers.proveNumbers(signedInAs);
    }

    private Map<String, Account> create(Sql sql, List<Proof> newcomers) {
        Map<String, Account> made = new HashMap<>();
        List<@Nullable Object[]> rows = new ArrayList<>();
        // In one order on every node, so that none waits for another in a circle.
        for (Proof proof : newcomers.stream()
                .sorted(Comparator.comparing(each -> each.contact.address()))
                .toList()) {
            long id = Ids.next();
            String address = proof.contact.address();
            boolean byMail = proof.contact.kind() == Contact.Kind.EMAIL;
            made.put(address, new Account(new Credentials(id, null, 0), false, true));
            rows.add(new @Nullable Object[] {
                id,
                byMail ? address : null,
                byMail ? null : address,
                !byMail,
                proof.language,
                shoppers.clock().millis()
            });
        }
        int inserted = sql.insertAll(
                "INSERT IGNORE INTO shoppers (id, email, phone, phone_proven, language, created_at)", rows, "");
        return inserted == rows.size() ? made : find(sql, newcomers);
    }

    /** By address: no email address is also a number. */
    private static Map<String, Account> find(Sql sql, List<Proof> proofs) {
        Map<String, Account> found = new HashMap<>();
        for (Contact.Kind kind : Contact.Kind.values()) {
            List<String> addresses = proofs.stream()
                    .filter(proof -> proof.contact.kind() == kind)
                    .map(proof -> proof.contact.address())
                    .toList();
            if (!addresses.isEmpty()) {
                sql.each(
                        "SELECT * FROM shoppers WHERE " + kind.field() + " IN " + Shoppers.marks(addresses),
                        row -> found.put(
                                row.getString(kind.field()),
                                new Account(
                                        Credentials.read(row),
                                        row.stringOrNull("sso_identity") != null,
                                        kind == Contact.Kind.EMAIL || row.getBoolean("phone_proven"))),
                        addresses.toArray());
            }
        }
        return found;
    }
}
