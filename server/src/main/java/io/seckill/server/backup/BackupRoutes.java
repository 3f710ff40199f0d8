package io.seckill.server.backup;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.Page;
import io.seckill.model.backup.BackupStatus;
import io.seckill.model.backup.Decision;
import io.seckill.model.backup.LaterTransaction;
import io.seckill.model.backup.Reopening;
import io.seckill.model.backup.RestoreStatus;
import io.seckill.server.platform.Database;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;

public record BackupRoutes(Database database, Schedule schedule, Recovery recovery, Lists lists, Decisions decisions) {
    private static final String BACKUPS = "/api/admin/backups";
    private static final String RESTORE = "/api/admin/restore";

    public void addTo(Routes routes) {
        routes.add(Route.get(BACKUPS, "The scheduled backups")
                .answers(200, BackupStatus.class)
                .blocking(_ -> schedule.status()));
        routes.add(Route.post(BACKUPS, "Begin a backup now")
                .resumable()
                .access(Access.OWNER)
                .answers(202, BackupStatus.class)
                .refuses(ErrorCode.WRONG_STATE)
                .blocking(_ -> {
                    schedule.backUpNow();
                    return schedule.status();
                }));
        routes.add(Route.get(RESTORE, "Whether the shop was restored from a backup, and waits to be reopened")
                .answers(200, RestoreStatus.class)
                .blocking(_ -> recovery.status()));
        routes.add(Route.post(RESTORE + "/lists", "Read the providers' payments and refunds since the backup now")
                .resumable()
                .answers(200, RestoreStatus.class)
                .blocking(_ -> {
                    lists.readNow();
                    return recovery.status();
                }));
        routes.add(Route.post(RESTORE + "/reopen", "Confirm that the old shop is gone, and reopen the restored one")
                .resumable()
                .access(Access.OWNER)
                .body(Reopening.class)
                .answers(200, RestoreStatus.class)
                .refuses(ErrorCode.WRONG_STATE)
                .blocking(call -> recovery.reopen(call.body(Reopening.class))));
        routes.add(Route.get(RESTORE + "/transactions", "The providers' payments and refunds that the backup lacked")
                .query("state", LaterTransaction.State.class, "Only those in this state")
                .answersPage(LaterTransaction.class)
                .blocking(this::transactions));
        routes.add(Route.post(RESTORE + "/transactions/{id}/decision", "Decide what becomes of a payment with no order")
                .resumable()
                .body(Decision.class)
                .answers(200, LaterTransaction.class)
                .refuses(ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE)
                .blocking(call -> decisions.decide(call.id(Ids.FINDING), call.body(Decision.class))));
    }

    private Page<LaterTransaction> transactions(Call call) {
        String state = call.query("state", LaterTransaction.State.class)
                .map(wanted -> "state = '" + Json.name(wanted) + "'")
                .orElse("TRUE");
        int size = call.pageSize();
        long after = call.cursor(Ids.FINDING, 0);
        return Page.of(
                database
                        .call(sql -> Finding.where(sql, state + " AND id > ? ORDER BY id LIMIT ?", after, size + 1))
                        .stream()
                        .map(Finding::show)
                        .toList(),
                size,
                LaterTransaction::id);
    }
}
