package io.seckill.server.staff;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.model.staff.RecoveryCodes;
import io.seckill.model.staff.SecondFactorRule;
import io.seckill.model.staff.SecondFactorStatus;
import io.seckill.server.auth.Credentials;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Sql;
import io.seckill.server.platform.StoredSetting;
import io.seckill.server.token.Revocations;
import io.seckill.server.token.Secrets;
import io.seckill.server.token.Vault;
import io.seckill.server.web.Caller;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Staff's authenticators and recovery codes, and the rule that all must have one. Calls that use MySQL await. */
public final class SecondFactors {
    private static final String TOPIC = "second-factors";
    private static final String FIELD = "oneTimePassword";
    private static final int RECOVERY_CODES = 10;
    private static final int RECOVERY_BYTES = 10;
    static final Refusal REQUIRED = new Refusal(
            Problem.of(ErrorCode.SECOND_FACTOR_REQUIRED, "Enter the code from your authenticator", FIELD), 1);
    private static final Refusal WRONG = new Refusal(
            Problem.of(ErrorCode.VERIFICATION_FAILED, "The code is wrong, or has been used already", FIELD), 1);
    private static final Refusal UNREADABLE = new Refusal(
            Problem.of(
                    ErrorCode.VERIFICATION_FAILED,
                    "The shop's secret was replaced, so use a recovery code and set the authenticator up again",
                    FIELD),
            1);

    private record Factor(@Nullable String sealedKey, long lastStep, List<String> recoveryHashes) {}

    private final Database database;
    private final Revisions revisions;
    private final Vault vault;
    private final Clock clock;
    private final StoredSetting<SecondFactorRule> rule;
    private volatile Set<Long> enrolled = Set.of();

    public SecondFactors(Database database, Revisions revisions, Vault vault, Clock clock) {
        this.database = database;
        this.revisions = revisions;
        this.vault = vault;
        this.clock = clock;
        rule = new StoredSetting<>(
                revisions, "second-factor-rule", SecondFactorRule.class, new SecondFactorRule(false));
        revisions.watch(
                TOPIC,
                sql -> enrolled =
                        Set.copyOf(sql.list("SELECT id FROM staff WHERE totp_key IS NOT NULL", row -> row.getLong(1))));
    }

    /** A plain function. Enrolling ends a member's sessions, so each that remains has passed the second factor. */
    boolean owedBy(Caller.Staff caller) {
        return rule.get().required() && lackedBy(caller);
    }

    /** An API key has no session, and needs none. */
    private boolean lackedBy(Caller.Staff caller) {
        return caller.sessionId() != 0 && !enrolled.contains(caller.id());
    }

    void setRule(Caller.Staff owner, SecondFactorRule next) {
        if (next.required() && lackedBy(owner)) {
            throw new Refusal(ErrorCode.WRONG_STATE, "Set up your own authenticator first");
        }
        rule.change(_ -> next);
    }

    SecondFactorStatus status(long id) {
        Factor factor = database.call(sql -> read(sql, id, ""));
        return new SecondFactorStatus(
                factor.sealedKey != null,
                factor.recoveryHashes.size(),
                rule.get().required());
    }

    /** Ends the member's sessions, so their generation is then the next. */
    RecoveryCodes enrol(Credentials member, String key, String typed) {
        if (!Totp.isKey(key)) {
            throw Refusal.badField("secret", "must be the one that came with the new key");
        }
        long step = Totp.step(key, plain(typed), clock.instant())
                .orElseThrow(
                        () -> Refusal.badField(FIELD, "is not the code for this key now; check the device's clock"));
        RecoveryCodes codes = database.transaction(sql -> {
            int matched = sql.update(
                    "UPDATE staff SET totp_key = ?, totp_step = ?, generation = generation + 1 WHERE id = ? AND generation = ? AND totp_key IS NULL",
                    vault.seal(key),
                    step,
                    member.accountId(),
                    member.generation());
            if (matched == 0) {
                throw new Refusal(ErrorCode.WRONG_STATE, "There is an authenticator already; remove it first");
            }
            RecoveryCodes made = newRecoveryCodes(sql, member.accountId());
            Revisions.raise(sql, TOPIC);
            Revocations.endAll(sql, member.accountId(), member.generation());
            return made;
        });
        revisions.refresh();
        return codes;
    }

    /** Uses up the code, or refuses it. */
    void spend(long id, String typed) {
        database.write(sql -> spend(sql, id, typed));
    }

    RecoveryCodes replaceRecoveryCodes(long id, String typed) {
        return database.transaction(sql -> {
            spend(sql, id, typed);
            return newRecoveryCodes(sql, id);
        });
    }

    void removeOwn(long id, String typed) {
        database.write(sql -> {
            spend(sql, id, typed);
            remove(sql, id);
        });
        revisions.refresh();
    }

    static void remove(Sql sql, long id) {
        sql.update("UPDATE staff SET totp_key = NULL, recovery_codes = '' WHERE id = ?", id);
        Revisions.raise(sql, TOPIC);
    }

    private void spend(Sql sql, long id, String typed) {
        Factor factor = read(sql, id, " FOR UPDATE");
        if (factor.sealedKey == null) {
            throw new Refusal(ErrorCode.WRONG_STATE, "This account has no authenticator");
        }
        List<String> left = new ArrayList<>(factor.recoveryHashes);
        if (left.remove(hash(typed))) {
            storeRecoveryHashes(sql, id, left);
            return;
        }
        String key = vault.open(factor.sealedKey).orElseThrow(() -> UNREADABLE);
        long step = Totp.step(key, plain(typed), clock.instant()).orElse(0);
        if (step <= factor.lastStep) {
            throw WRONG;
        }
        sql.update("UPDATE staff SET totp_step = ? WHERE id = ?", step, id);
    }

    /** They are too long to be found from their hashes. */
    private static RecoveryCodes newRecoveryCodes(Sql sql, long id) {
        List<String> codes = Stream.generate(() -> {
                    byte[] bytes = new byte[RECOVERY_BYTES];
                    Secrets.RANDOM.nextBytes(bytes);
                    return HexFormat.of().formatHex(bytes).replaceAll(".{5}(?=.)", "$0-");
                })
                .limit(RECOVERY_CODES)
                .toList();
        storeRecoveryHashes(sql, id, codes.stream().map(SecondFactors::hash).toList());
        return new RecoveryCodes(codes);
    }

    private static void storeRecoveryHashes(Sql sql, long id, List<String> hashes) {
        sql.update("UPDATE staff SET recovery_codes = ? WHERE id = ?", String.join(" ", hashes), id);
    }

    private static Factor read(Sql sql, long id, String lock) {
        return sql.first(
                        "SELECT * FROM staff WHERE id = ?" + lock,
                        row -> {
                            String hashes = row.getString("recovery_codes");
                            return new Factor(
                                    row.stringOrNull("totp_key"),
                                    row.getLong("totp_step"),
                                    hashes.isEmpty() ? List.of() : List.of(hashes.split(" ", -1)));
                        },
                        id)
                .orElse(new Factor(null, 0, List.of()));
    }

    private static String hash(String recoveryCode) {
        return Secrets.sha256(plain(recoveryCode));
    }

    private static String plain(String typed) {
        return Normalizer.normalize(typed, Normalizer.Form.NFKC)
                .replaceAll("[\\s-]", "")
                .toLowerCase(Locale.ROOT);
    }
}
