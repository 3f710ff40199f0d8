package io.seckill.server.staff;

import io.seckill.model.Ids;
import io.seckill.model.Role;
import io.seckill.model.account.Password;
import io.seckill.model.staff.LogEntry;
import io.seckill.model.staff.StaffMember;
import io.seckill.server.auth.Argon2;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.MySql;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.SettingsException;
import io.seckill.server.platform.Troubles;
import io.vertx.core.Vertx;
import java.time.Instant;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The ways in for an operator who has no session: the first account, and a reset. */
public final class AdminPassword {
    private static final Logger LOG = LoggerFactory.getLogger(AdminPassword.class);
    private static final String SETTING = "SECKILL_ADMIN_PASSWORD";
    private static final String ADMIN = "admin";
    private static final String LENGTH = "must have " + Password.MIN + " to " + Password.MAX + " characters";

    private AdminPassword() {}

    /** Creates {@code admin} while there is no staff at all. After that the setting is not read. */
    public static void createFirstOwner(Database database, Settings settings) {
        Members members = new Members(database);
        if (!members.none()) {
            return;
        }
        String password = settings.optional(SETTING).orElse(null);
        if (password == null) {
            LOG.warn("Nobody can sign in to the admin API yet: set {} and start again", SETTING);
        } else if (!fits(password)) {
            throw new SettingsException(SETTING, LENGTH);
        } else {
            try {
                members.create(ADMIN, Argon2.hash(password), Role.OWNER);
            } catch (Refusal e) {
                LOG.debug("Another node has just created the first account");
            }
        }
    }

    /** Sets a member's password and ends their sessions; a missing {@code admin} is created as an owner. It needs only MySQL. */
    public static void reset(Settings settings, String username, String newPassword, boolean removeSecondFactor) {
        if (!fits(newPassword)) {
            throw Refusal.badField("password", LENGTH);
        }
        Vertx vertx = Vertx.vertx();
        try {
            Database database = new MySql(vertx, settings, new Troubles()).database(1);
            Members members = new Members(database);
            Members.Account account = members.named(username).orElse(null);
            if (account == null && !Members.canonical(username).equals(ADMIN)) {
                throw Refusal.notFound("member of staff as " + username);
            }
            String hash = Argon2.hash(newPassword);
            StaffMember member = account == null
                    ? members.create(ADMIN, hash, Role.OWNER)
                    : members.edit(account.credentials().accountId(), null, hash);
            if (removeSecondFactor) {
                members.removeSecondFactor(Ids.STAFF.parse(member.id()));
            }
            ChangeLog.store(
                    database,
                    List.of(new LogEntry(
                            Ids.LOG_ENTRY.format(Ids.next()),
                            Instant.now(),
                            "",
                            "operator",
                            "command line",
                            "Reset a password",
                            List.of(member.id()),
                            removeSecondFactor ? "--remove-second-factor" : "",
                            200)));
        } finally {
            vertx.close().await();
        }
    }

    private static boolean fits(String password) {
        int length = password.codePointCount(0, password.length());
        return length >= Password.MIN && length <= Password.MAX && !password.isBlank();
    }
}
