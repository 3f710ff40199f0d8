package io.seckill.server.auth;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Problem;
import io.seckill.model.account.Language;
import io.seckill.model.account.ShopperAccount;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import io.seckill.server.platform.SqlFault;
import io.seckill.server.token.Revocations;
import io.seckill.server.token.SessionIds;
import io.seckill.server.web.Caller;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code shoppers} table. Calls await. */
public record Shoppers(Database database, Clock clock, Revisions revisions, Phones phones) {
    private static final String RESETTABLE = "SELECT * FROM shoppers WHERE phone = ? AND sso_identity IS NULL";

    /** Deletes the account and ends its sessions. It takes the transaction's last lock. */
    public void erase(Sql sql, long shopperId) {
        long generation = sql.number("SELECT generation FROM shoppers WHERE id = ? FOR UPDATE", shopperId);
        sql.update("DELETE FROM shoppers WHERE id = ?", shopperId);
        SessionTable.erase(sql, shopperId, clock.millis());
        Revocations.endAll(sql, shopperId, (int) generation);
    }

    /** Sees to it that this number signs in with this password, whatever the sign-up mode. */
    public void provide(String typedPhone, String password) {
        String phone = phones.require(typedPhone);
        Credentials known = withPhone(phone).orElse(null);
        if (known == null) {
            create(phone, false, Argon2.hash(password), null);
        } else if (!Argon2.matches(password, known.passwordHash())) {
            replacePassword(known, Argon2.hash(password));
        }
    }

    boolean any() {
        return database.call(sql -> sql.number("SELECT 1 FROM shoppers LIMIT 1")) == 1;
    }

    Optional<Credentials> withPhone(String phone) {
        return withPhones(List.of(phone)).getFirst();
    }

    List<Optional<Credentials>> withPhones(List<String> numbers) {
        Map<String, Credentials> found = database
                .list(
                        "SELECT * FROM shoppers WHERE phone IN " + marks(numbers),
                        row -> Map.entry(row.getString("phone"), Credentials.read(row)),
                        numbers.toArray())
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        return numbers.stream()
                .map(phone -> Optional.ofNullable(found.get(phone)))
                .toList();
    }

    Optional<Credentials> withId(long id) {
        return database.call(sql -> sql.first("SELECT * FROM shoppers WHERE id = ?", Credentials::read, id));
    }

    /** A shopper from the identity provider gets no password here, which would be a way round that provider. */
    Optional<Credentials> resettable(String phone) {
        return database.call(sql -> sql.first(RESETTABLE, Credentials::read, phone));
    }

    ShopperAccount show(long id) {
        return database.call(sql -> sql.first("SELECT * FROM shoppers WHERE id = ?", Shoppers::account, id))
                .orElseThrow(() -> Refusal.notFound("shopper"));
    }

    private static ShopperAccount account(Row row) {
        return new ShopperAccount(
                Ids.SHOPPER.format(row.getLong("id")),
                row.stringOrNull("phone"),
                row.stringOrNull("password_hash") != null,
                row.getBoolean("phone_proven"),
                row.stringOrNull("email"),
                row.constantOrNull("language", Language.class));
    }

    ShopperAccount create(String phone, boolean proven, String passwordHash, @Nullable Language language) {
        long id = Ids.next();
        claim(
                Contact.Kind.PHONE,
                "INSERT INTO shoppers (id, phone, phone_proven, password_hash, language, created_at) VALUES (?, ?, ?, ?, ?, ?)",
                id,
                phone,
                proven,
                passwordHash,
                language,
                clock.millis());
        return new ShopperAccount(Ids.SHOPPER.format(id), phone, true, proven, null, language);
    }

    ShopperAccount setLanguage(long id, Language language) {
        database.update("UPDATE shoppers SET language = ? WHERE id = ?", language, id);
        return show(id);
    }

    /** Gives the account an address that this session has proven, unless the session has been ended meanwhile. */
    ShopperAccount adopt(Caller.Shopper shopper, Contact contact) {
        int matched = claim(
                contact.kind(),
                "UPDATE shoppers SET " + contact.kind().field()
                        + " = ?, phone_proven = phone_proven OR ? WHERE id = ? AND generation = ?",
                contact.address(),
                contact.kind() == Contact.Kind.PHONE,
                shopper.id(),
                SessionIds.generation(shopper.sessionId()));
        if (matched == 0) {
            throw new Refusal(ErrorCode.UNAUTHENTICATED);
        }
        return show(shopper.id());
    }

    private int claim(Contact.Kind kind, String statement, @Nullable Object... arguments) {
        try {
            return database.update(statement, arguments);
        } catch (SqlFault e) {
            // MySQL's message for a duplicate quotes the address, so it must not reach the log.
            throw e.isDuplicate() ? taken(kind) : e;
        }
    }

    /**
     * Notes the first proof of these numbers, each made while signed in as the shopper given. Whoever signed up with the
     * number may have been someone else, so unless it is the same account they lose every way back in.
     */
    void proveNumbers(Map<String, Long> signedInAs) {
        database.write(sql -> {
            List<Credentials> takenOver = new ArrayList<>();
            List<Long> own = new ArrayList<>();
            sql.each(
                    "SELECT * FROM shoppers WHERE phone IN " + marks(signedInAs.keySet())
                            + " AND NOT phone_proven AND sso_identity IS NULL FOR UPDATE",
                    row -> {
                        if (Objects.equals(signedInAs.get(row.getString("phone")), row.getLong("id"))) {
                            own.add(row.getLong("id"));
                        } else {
                            takenOver.add(Credentials.read(row));
                        }
                    },
                    signedInAs.keySet().toArray());
            if (!own.isEmpty()) {
                sql.update("UPDATE shoppers SET phone_proven = TRUE WHERE id IN " + Sql.in(own));
            }
            handOver(sql, takenOver, null);
        });
        revisions.refresh();
    }

    /** For whoever has just proven the number with a code. */
    Credentials resetPassword(String phone, String hash) {
        Credentials old = database.transaction(sql -> {
            Credentials found = sql.first(RESETTABLE + " FOR UPDATE", Credentials::read, phone)
                    .orElseThrow(() -> Codes.WRONG);
            handOver(sql, List.of(found), hash);
            return found;
        });
        revisions.refresh();
        return new Credentials(old.accountId(), hash, old.generation() + 1);
    }

    /** Leaves locked accounts to those who hold their numbers. An email address that was added before any proof goes too. */
    private static void handOver(Sql sql, List<Credentials> accounts, @Nullable String passwordHash) {
        if (!accounts.isEmpty()) {
            sql.update(
                    "UPDATE shoppers SET email = IF(phone_proven, email, NULL), phone_proven = TRUE, password_hash = ?,"
                            + " generation = generation + 1 WHERE id IN "
                            + Sql.in(accounts.stream()
                                    .map(Credentials::accountId)
                                    .toList()),
                    passwordHash);
            accounts.forEach(account -> Revocations.endAll(sql, account.accountId(), account.generation()));
        }
    }

    Credentials replacePassword(Credentials old, String hash) {
        return old.replacePassword(database, revisions, "shoppers", hash);
    }

    static Refusal taken(Contact.Kind kind) {
        String what = kind == Contact.Kind.EMAIL ? "address" : "number";
        return new Refusal(
                Problem.of(ErrorCode.ALREADY_EXISTS, "This " + what + " has an account already", kind.field()), 1);
    }

    /** {@code (?,?,?)}, for {@code IN}. */
    static String marks(Collection<String> texts) {
        return "(" + "?,".repeat(texts.size() - 1) + "?)";
    }
}
