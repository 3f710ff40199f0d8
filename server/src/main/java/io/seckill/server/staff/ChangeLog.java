package io.seckill.server.staff;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Page;
import io.seckill.model.staff.LogEntry;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Door;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Who changed what through the admin API. A call is stored, as of unknown outcome, before it may change anything, so no
 * crash leaves a change unrecorded. Its outcome follows in the background; a refusal takes the entry out again.
 */
public final class ChangeLog {
    static final String SIGN_OUT = "/api/admin/sessions/current";

    private static final Logger LOG = LoggerFactory.getLogger(ChangeLog.class);
    private static final int MAX_WAITING = 2000;
    private static final int BATCH = 200;

    private record Outcome(LogEntry entry, boolean refused) {}

    private final Database database;
    private final Clock clock;
    private final Batcher<LogEntry, Boolean> attempts;
    private final Map<Call, LogEntry> running = new ConcurrentHashMap<>();
    private final BlockingQueue<Outcome> outcomes = new LinkedBlockingQueue<>();
    private final Job writer;

    public ChangeLog(Database database, Clock clock, Desk desk) {
        this.database = database;
        this.clock = clock;
        attempts = desk.batcher(BATCH, MAX_WAITING, batch -> {
            store(database, batch);
            return Collections.nCopies(batch.size(), true);
        });
        writer = desk.every("change-log", Duration.ofSeconds(1), this::flush);
        desk.atClose(this::flush);
    }

    /** Call it once every feature has added its routes. */
    public void record(Routes routes) {
        routes.all().stream()
                .filter(route -> route.isStaffWrite() && !route.path().equals(SIGN_OUT))
                .forEach(route -> route.deferWhen(call -> true, this::noteAttempt));
    }

    public Route route() {
        return Route.get("/api/admin/change-log", "Who changed what, newest first")
                .query("about", String.class, "Only the changes made by or to this id")
                .answersPage(LogEntry.class)
                .blocking(this::page);
    }

    private Future<?> noteAttempt(Call call) {
        LogEntry attempt = new LogEntry(
                Ids.LOG_ENTRY.format(Ids.next()),
                clock.instant(),
                ApiKeys.idOf(call.staff()),
                call.staff().name(),
                call.route().toString(),
                call.route().summary(),
                ChangeDetails.targets(call),
                ChangeDetails.of(call),
                ErrorCode.INTERNAL.status());
        return attempts.ask(attempt).andThen(stored -> {
            if (stored.succeeded()) {
                running.put(call, attempt);
            }
        });
    }

    /** An {@link Door.Observer}. */
    public void noteOutcome(Call call, int status, @Nullable ErrorCode code) {
        LogEntry attempt = call.caller() instanceof Caller.Staff ? running.remove(call) : null;
        if (attempt == null) {
            return;
        }
        LogEntry entry = new LogEntry(
                attempt.id(),
                attempt.at(),
                attempt.actorId(),
                attempt.actorName(),
                attempt.route(),
                attempt.summary(),
                ChangeDetails.targets(call),
                attempt.details(),
                status);
        boolean refused = changedNothing(code);
        if (!refused) {
            LOG.info("{}: {} {} by {} -> {}", entry.id(), entry.route(), entry.targets(), entry.actorId(), status);
        }
        outcomes.add(new Outcome(entry, refused));
        writer.wake();
    }

    /** The code is null for a success; after the two that are named here, the outcome is unknown. */
    static boolean changedNothing(@Nullable ErrorCode code) {
        return code != null && code != ErrorCode.INTERNAL && code != ErrorCode.UNAVAILABLE;
    }

    private void flush() {
        while (!outcomes.isEmpty()) {
            List<Outcome> batch = outcomes.stream().limit(BATCH).toList();
            database.write(sql -> {
                sql.update("DELETE FROM change_log WHERE id IN "
                        + Sql.in(batch.stream()
                                .map(outcome -> Ids.LOG_ENTRY.parse(outcome.entry.id()))
                                .toList()));
                insert(
                        sql,
                        batch.stream()
                                .filter(outcome -> !outcome.refused)
                                .map(Outcome::entry)
                                .toList());
            });
            batch.forEach(stored -> outcomes.poll());
        }
    }

    static void store(Database database, List<LogEntry> entries) {
        database.write(sql -> insert(sql, entries));
    }

    /** IGNORE cuts what is too long for its column, so no entry can block the rest. */
    private static void insert(Sql sql, List<LogEntry> entries) {
        List<Object[]> rows = entries.stream()
                .map(entry -> new Object[] {
                    Ids.LOG_ENTRY.parse(entry.id()),
                    entry.at().toEpochMilli(),
                    entry.actorId(),
                    entry.actorName(),
                    entry.route(),
                    entry.summary(),
                    String.join(" ", entry.targets()),
                    entry.details(),
                    entry.status()
                })
                .toList();
        sql.insertAll("INSERT IGNORE INTO change_log", rows, "");
    }

    private Page<LogEntry> page(Call call) {
        writer.runNow().await();
        String about = requireNonNullElse(call.query("about"), "");
        long beforeId = call.cursor(Ids.LOG_ENTRY, Long.MAX_VALUE);
        List<LogEntry> rows = database.call(sql -> sql.list(
                "SELECT * FROM change_log WHERE id < ? AND (? OR INSTR(CONCAT(' ', targets, ' ', actor_id, ' '), ?) > 0) ORDER BY id DESC LIMIT ?",
                ChangeLog::read,
                beforeId,
                about.isEmpty(),
                " " + about + " ",
                call.pageSize() + 1));
        return Page.of(rows, call.pageSize(), LogEntry::id);
    }

    private static LogEntry read(Row row) {
        String targets = row.getString("targets");
        return new LogEntry(
                Ids.LOG_ENTRY.format(row.getLong("id")),
                Instant.ofEpochMilli(row.getLong("made_at")),
                row.getString("actor_id"),
                row.getString("actor_name"),
                row.getString("route"),
                row.getString("summary"),
                targets.isEmpty() ? List.of() : List.of(targets.split(" ", -1)),
                row.getString("details"),
                row.getInt("status"));
    }
}
