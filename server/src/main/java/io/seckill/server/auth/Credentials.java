package io.seckill.server.auth;

import io.seckill.model.ErrorCode;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Row;
import io.seckill.server.token.Revocations;
import io.seckill.server.token.SessionIds;
import io.seckill.server.web.Caller;
import org.jspecify.annotations.Nullable;

/** What a sign-in is checked against, read from a row of {@code shoppers} or {@code staff}. */
public record Credentials(long accountId, @Nullable String passwordHash, int generation) {
    public static Credentials read(Row row) {
        return new Credentials(row.getLong("id"), row.stringOrNull("password_hash"), row.getInt("generation"));
    }

    /** Gives the account a new password and ends its sessions; 401 if they have been ended since this was read. Awaits. */
    public Credentials replacePassword(Database database, Revisions revisions, String table, String hash) {
        String statement = "UPDATE " + table
                + " SET password_hash = ?, generation = generation + 1 WHERE id = ? AND generation = ?";
        database.write(sql -> {
            if (sql.update(statement, hash, accountId, generation) == 0) {
                throw new Refusal(ErrorCode.UNAUTHENTICATED);
            }
            Revocations.endAll(sql, accountId, generation);
        });
        revisions.refresh();
        return new Credentials(accountId, hash, generation + 1);
    }

    Caller.Shopper newShopperSession() {
        return new Caller.Shopper(accountId, SessionIds.next(generation), 0);
    }
}
