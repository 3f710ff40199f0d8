package io.seckill.server.staff;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Problem;
import io.seckill.model.Role;
import io.seckill.model.staff.StaffMember;
import io.seckill.server.auth.Credentials;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import io.seckill.server.platform.SqlFault;
import io.seckill.server.token.Revocations;
import io.seckill.server.web.Caller;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code staff} table. Calls await. */
final class Members {
    private static final Pattern USERNAME = Pattern.compile("[\\p{L}\\p{N}._@+-]{1,64}");

    /** A member as a sign-in needs them, read at one instant. */
    record Account(StaffMember member, Credentials credentials) {
        Caller.Staff caller(long sessionId) {
            return new Caller.Staff(credentials.accountId(), sessionId, member.username(), member.role());
        }
    }

    private final Database database;

    Members(Database database) {
        this.database = database;
    }

    static String canonical(String username) {
        return username.strip().toLowerCase(Locale.ROOT);
    }

    boolean none() {
        return database.call(sql -> sql.number("SELECT COUNT(*) FROM staff")) == 0;
    }

    Optional<Account> named(String username) {
        return database.call(
                sql -> sql.first("SELECT * FROM staff WHERE username = ?", Members::read, canonical(username)));
    }

    Optional<Account> withId(long id) {
        return database.call(sql -> sql.first("SELECT * FROM staff WHERE id = ?", Members::read, id));
    }

    List<StaffMember> list(long afterId, int most) {
        return database.call(sql -> sql.list(
                "SELECT * FROM staff WHERE id > ? ORDER BY id LIMIT ?", row -> read(row).member, afterId, most));
    }

    StaffMember create(String username, String passwordHash, Role role) {
        if (!USERNAME.matcher(canonical(username)).matches()) {
            throw Refusal.badField("username", "may have only letters, digits and . _ @ + -");
        }
        long id = Ids.next();
        try {
            database.update(
                    "INSERT INTO staff (id, username, role, password_hash, created_at) VALUES (?, ?, ?, ?, UNIX_TIMESTAMP() * 1000)",
                    id,
                    canonical(username),
                    role,
                    passwordHash);
        } catch (SqlFault e) {
            throw e.isDuplicate()
                    ? new Refusal(Problem.of(ErrorCode.ALREADY_EXISTS, "That username is taken", "username"), 1)
                    : e;
        }
        return withId(id).orElseThrow(Members::unknown).member;
    }

    /** What is null stays. Any change ends the member's sessions, since a token states a role. */
    StaffMember edit(long id, @Nullable Role role, @Nullable String passwordHash) {
        return database.transaction(sql -> {
            Account account = lock(sql, id, role != null && role != Role.OWNER);
            StaffMember old = account.member;
            Role next = requireNonNullElse(role, old.role());
            if (next != old.role() || passwordHash != null) {
                sql.update(
                        "UPDATE staff SET role = ?, password_hash = COALESCE(?, password_hash), generation = generation + 1 WHERE id = ?",
                        next,
                        passwordHash,
                        id);
                Revocations.endAll(sql, id, account.credentials.generation());
            }
            return new StaffMember(old.id(), old.username(), next, old.createdAt(), old.secondFactor());
        });
    }

    /** Ends their sessions too, since whoever has the lost device may hold one. */
    void removeSecondFactor(long id) {
        database.write(sql -> {
            Account account = lock(sql, id, false);
            sql.update("UPDATE staff SET generation = generation + 1 WHERE id = ?", id);
            SecondFactors.remove(sql, id);
            Revocations.endAll(sql, id, account.credentials.generation());
        });
    }

    void remove(long id) {
        database.write(sql -> {
            Account account = lock(sql, id, true);
            sql.update("DELETE FROM staff WHERE id = ?", id);
            Revocations.endAll(sql, id, account.credentials.generation());
        });
    }

    /** Locks every row, so that two owners cannot remove each other at once. */
    private static Account lock(Sql sql, long id, boolean ceasesToOwn) {
        List<Account> all = sql.list("SELECT * FROM staff ORDER BY id FOR UPDATE", Members::read);
        Account account = all.stream()
                .filter(one -> one.credentials.accountId() == id)
                .findFirst()
                .orElseThrow(Members::unknown);
        List<Account> owners =
                all.stream().filter(one -> one.member.role() == Role.OWNER).toList();
        if (ceasesToOwn && owners.equals(List.of(account))) {
            throw new Refusal(ErrorCode.WRONG_STATE, "This is the last owner; make someone else an owner first");
        }
        return account;
    }

    private static Refusal unknown() {
        return Refusal.notFound("member of staff");
    }

    private static Account read(Row row) {
        return new Account(
                new StaffMember(
                        Ids.STAFF.format(row.getLong("id")),
                        row.getString("username"),
                        row.constant("role", Role.class),
                        Instant.ofEpochMilli(row.getLong("created_at")),
                        row.stringOrNull("totp_key") != null),
                Credentials.read(row));
    }
}
