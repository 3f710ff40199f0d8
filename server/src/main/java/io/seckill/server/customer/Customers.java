package io.seckill.server.customer;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.account.Language;
import io.seckill.model.customer.Customer;
import io.seckill.server.defence.Bans;
import io.seckill.server.delivery.AddressBooks;
import io.seckill.server.delivery.Eraser;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shoppers as staff see them, and staff's notes on them. Calls await. */
public record Customers(Database database, Clock clock) {

    /** A row of {@code shoppers}. */
    record Account(
            @Nullable String phone,
            @Nullable String email,
            @Nullable Language language,
            @Nullable Instant createdAt) {
        static final Account NONE = new Account(null, null, null, null);

        static Optional<Account> find(Sql sql, long id) {
            return sql.first(
                    "SELECT phone, email, language, created_at FROM shoppers WHERE id = ?",
                    row -> new Account(
                            row.stringOrNull("phone"),
                            row.stringOrNull("email"),
                            row.constantOrNull("language", Language.class),
                            row.getLong("created_at") == 0 ? null : Instant.ofEpochMilli(row.getLong("created_at"))),
                    id);
        }
    }

    private record Tally(long orders, long paid, long lapsed) {}

    public static void erase(Sql sql, long shopperId) {
        sql.update("DELETE FROM shopper_notes WHERE shopper_id = ?", shopperId);
    }

    Customer read(long id) {
        return database.snapshot(sql -> read(sql, id));
    }

    void setNote(long id, String text) {
        database.write(sql -> {
            // An erasure locks the account too, so no note can slip in behind it.
            sql.number("SELECT id FROM shoppers WHERE id = ? FOR UPDATE", id);
            if (read(sql, id).erased()) {
                throw new Refusal(ErrorCode.WRONG_STATE, "The shopper's data has been erased");
            }
            if (text.isBlank()) {
                erase(sql, id);
            } else {
                sql.update("REPLACE INTO shopper_notes VALUES (?, ?)", id, text.strip());
            }
        });
    }

    private Customer read(Sql sql, long id) {
        Optional<Account> found = Account.find(sql, id);
        boolean erased = sql.number("SELECT COUNT(*) FROM erased_shoppers WHERE id = ?", id) > 0;
        Tally tally = sql.first(
                        "SELECT COUNT(*), SUM(o.status = 'paid'), SUM(o.lapsed)" + Eraser.ORDERS_OF_SHOPPER,
                        row -> new Tally(row.getLong(1), row.getLong(2), row.getLong(3)),
                        id)
                .orElseThrow();
        if (found.isEmpty() && !erased && tally.orders == 0) {
            throw Refusal.notFound("shopper");
        }
        Account account = found.orElse(Account.NONE);
        return new Customer(
                Ids.SHOPPER.format(id),
                account.phone,
                account.email,
                account.createdAt,
                erased,
                AddressBooks.of(sql, id).items(),
                tally.orders,
                tally.paid,
                tally.lapsed,
                Bans.of(sql, id, clock.millis()).orElse(null),
                sql.first("SELECT content FROM shopper_notes WHERE shopper_id = ?", row -> row.getString(1), id)
                        .orElse(""));
    }
}
