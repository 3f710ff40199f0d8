package io.seckill.server.backup;

import io.seckill.db.backup.Restore;
import io.seckill.model.ErrorCode;
import io.seckill.model.backup.Reopening;
import io.seckill.model.backup.RestoreStatus;
import io.seckill.model.live.Trouble;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Standby;
import io.seckill.server.platform.Troubles;
import io.seckill.server.stock.GateKeeper;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Where a restored shop stands, and its reopening. Calls await. */
public record Recovery(
        Database database, Clock clock, Revisions revisions, GateKeeper keeper, Lists lists, Troubles troubles) {
    public static final Duration PERIOD = Duration.ofSeconds(5);

    private static final String UNDECIDED = "SELECT COUNT(*) FROM restore_findings WHERE state = 'undecided'";

    RestoreStatus status() {
        return database.call(sql -> Gap.latest(sql)
                .map(gap -> new RestoreStatus(
                        gap.reopenedAt() == null,
                        Instant.ofEpochMilli(gap.backupAt()),
                        Instant.ofEpochMilli(gap.restoredAt()),
                        gap.reopenedAt() == null ? null : Instant.ofEpochMilli(gap.reopenedAt()),
                        lists.progress(sql),
                        (int) sql.number(UNDECIDED)))
                .orElse(new RestoreStatus(false, null, null, null, List.of(), 0)));
    }

    /** A repeat changes nothing. */
    RestoreStatus reopen(Reopening confirmation) {
        if (!confirmation.oldShopIsGone()) {
            throw Refusal.badField("oldShopIsGone", "must be true: two copies of a shop would sell the same stock");
        }
        Gap gap = database.call(Gap::latest)
                .orElseThrow(() -> new Refusal(ErrorCode.WRONG_STATE, "The shop has not been restored from a backup"));
        if (gap.reopenedAt() == null) {
            // Another copy of the backup may have sold while this one waited, so order ids are taken from the present.
            database.update(Restore.raiseEpochs(0, Duration.ofMillis(clock.millis() - gap.restoredAt())));
            keeper.outdate(database.ids("SELECT id FROM gates WHERE loaded"));
            revisions.change(
                    Standby.TOPIC,
                    sql -> sql.update("UPDATE restores SET reopened_at = ? WHERE reopened_at IS NULL", clock.millis()));
        }
        watch();
        return status();
    }

    public void watch() {
        tell(Trouble.Kind.SHOP_ON_STANDBY, "SELECT COUNT(*) FROM restores WHERE reopened_at IS NULL");
        tell(Trouble.Kind.PAYMENTS_UNDECIDED, UNDECIDED);
    }

    private void tell(Trouble.Kind kind, String count) {
        if (database.call(sql -> sql.number(count)) > 0) {
            troubles.note(new Trouble(kind, null), PERIOD.multipliedBy(3));
        } else {
            troubles.clear(new Trouble(kind, null));
        }
    }
}
