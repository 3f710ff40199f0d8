package io.seckill.model.client;

import io.seckill.model.Page;
import io.seckill.model.backup.BackupStatus;
import io.seckill.model.backup.Decision;
import io.seckill.model.backup.LaterTransaction;
import io.seckill.model.backup.Reopening;
import io.seckill.model.backup.RestoreStatus;
import org.jspecify.annotations.Nullable;

/** Scheduled backups, and the reopening of a restored shop. */
public final class BackupsApi {
    private static final String TRANSACTIONS = "/restore/transactions";

    private final Transport transport;

    BackupsApi(Transport transport) {
        this.transport = transport;
    }

    public BackupStatus status() {
        return transport.get("/backups", BackupStatus.class);
    }

    /** Returns once it has begun. */
    public BackupStatus backUpNow() {
        return transport.send("POST", "/backups", null, BackupStatus.class);
    }

    public RestoreStatus restore() {
        return transport.get("/restore", RestoreStatus.class);
    }

    public RestoreStatus readLists() {
        return transport.send("POST", "/restore/lists", null, RestoreStatus.class);
    }

    public RestoreStatus reopen(Reopening confirmation) {
        return transport.send("POST", "/restore/reopen", confirmation, RestoreStatus.class);
    }

    public Page<LaterTransaction> transactions(LaterTransaction.@Nullable State state, @Nullable String cursor) {
        return transport.page(Transport.query(TRANSACTIONS, "state", state, "cursor", cursor), LaterTransaction.class);
    }

    public LaterTransaction decide(String id, Decision decision) {
        return transport.send(
                "POST", TRANSACTIONS + "/" + Transport.segment(id) + "/decision", decision, LaterTransaction.class);
    }
}
