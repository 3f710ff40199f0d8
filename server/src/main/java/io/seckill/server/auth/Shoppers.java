package io.seckill.server.auth;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Problem;
import io.seckill.model.account.ShopperAccount;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Sql;
import io.seckill.server.platform.SqlFault;
import io.seckill.server.token.Revocations;
import java.util.Optional;
import java.util.OptionalLong;

/** The {@code shoppers} table. Calls await. */
public record Shoppers(Database database, Clock clock, Revisions revisions, Phones phones) {

    /** Empty for a number that is unknown or cannot be read. */
    public OptionalLong findByPhone(String typed) {
        return phones.read(typed).flatMap(this::withPhone).stream()
                .mapToLong(Credentials::accountId)
                .findFirst();
    }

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
            create(phone, Argon2.hash(password));
        } else if (!Argon2.matches(password, known.passwordHash())) {
            replacePassword(known, Argon2.hash(password));
        }
    }

    boolean any() {
        return database.call(sql -> sql.number("SELECT 1 FROM shoppers LIMIT 1")) == 1;
    }

    Optional<Credentials> withPhone(String phone) {
        return database.call(sql -> sql.first("SELECT * FROM shoppers WHERE phone = ?", Credentials::read, phone));
    }

    Optional<Credentials> withId(long id) {
        return database.call(sql -> sql.first("SELECT * FROM shoppers WHERE id = ?", Credentials::read, id));
    }

    ShopperAccount show(long id) {
        String shown = Ids.SHOPPER.format(id);
        return database.call(sql -> sql.first(
                        "SELECT phone, password_hash IS NOT NULL, phone_proven, email FROM shoppers WHERE id = ?",
                        row -> new ShopperAccount(
                                shown,
                                row.stringOrNull("phone"),
                                row.getBoolean(2),
                                row.getBoolean(3),
                                row.stringOrNull("email"),
                                null),
                        id))
                .orElseThrow(() -> Refusal.notFound("shopper"));
    }

    ShopperAccount create(String phone, String passwordHash) {
        long id = Ids.next();
        try {
            database.update(
                    "INSERT INTO shoppers (id, phone, password_hash, created_at) VALUES (?, ?, ?, ?)",
                    id,
                    phone,
                    passwordHash,
                    clock.millis());
        } catch (SqlFault e) {
            // MySQL's message for a duplicate quotes the number, so it must not reach the log.
            throw e.isDuplicate() ? taken() : e;
        }
        return new ShopperAccount(Ids.SHOPPER.format(id), phone, true, false, null, null);
    }

    Credentials replacePassword(Credentials old, String hash) {
        return old.replacePassword(database, revisions, "shoppers", hash);
    }

    static Refusal taken() {
        return new Refusal(Problem.of(ErrorCode.ALREADY_EXISTS, "This number has an account already", "phone"), 1);
    }
}
