package io.seckill.server.staff;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.Page;
import io.seckill.model.staff.LogEntry;
import io.seckill.server.http.Call;
import io.seckill.server.http.Caller;
import io.seckill.server.http.Door;
import io.seckill.server.http.Route;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Ids;
import io.seckill.server.platform.Job;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Platform;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.SqlFault;
import io.vertx.core.http.HttpMethod;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Who changed what through the admin API. An entry goes to the node's own log before the answer is sent, and waits in
 * memory until MySQL has it. While too many wait, changes are refused rather than left unrecorded.
 */
public final class ChangeLog {
    static final String SIGN_OUT = "/api/admin/sessions/current";

    private static final Logger LOG = LoggerFactory.getLogger(ChangeLog.class);
    private static final int MAX_WAITING = 2000;
    private static final int BATCH = 200;
    private static final Refusal BEHIND =
            new Refusal(ErrorCode.UNAVAILABLE, "Earlier changes have yet to be recorded; repeat the request");

    private final Platform platform;
    private final BlockingQueue<LogEntry> waiting = new LinkedBlockingQueue<>();
    private final Job writer;

    public ChangeLog(Platform platform, Door door) {
        this.platform = platform;
        platform.own(this::flushAtExit);
        writer = platform.every("change-log", Duration.ofSeconds(1), this::flush);
        door.guardAfterToken(call -> recorded(call) && waiting.size() >= MAX_WAITING ? BEHIND : null);
        door.observe(this::note);
    }

    public Route route() {
        return Route.get("/api/admin/change-log", "Who changed what, newest first")
                .query("about", String.class, "Only the changes made by or to this id")
                .answersPage(LogEntry.class)
                .blocking(this::page);
    }

    private static boolean recorded(Call call) {
        return call.caller() instanceof Caller.Staff
                && !call.route().method().equals(HttpMethod.GET)
                && !call.route().path().equals(SIGN_OUT);
    }

    private void note(Call call, int status, @Nullable ErrorCode code) {
        if (!recorded(call)) {
            return;
        }
        boolean perhapsMade =
                code == ErrorCode.INTERNAL || (code == ErrorCode.UNAVAILABLE && waiting.size() < MAX_WAITING);
        if (code != null && !perhapsMade) {
            return;
        }
        LogEntry entry = new LogEntry(
                Ids.LOG_ENTRY.format(Ids.next()),
                platform.clock().instant(),
                ApiKeys.idOf(call.staff()),
                call.staff().name(),
                call.route().toString(),
                call.route().summary(),
                ChangeDetails.targets(call),
                ChangeDetails.of(call),
                status);
        LOG.info("{}: {} {} by {} -> {}", entry.id(), entry.route(), entry.targets(), entry.actorId(), status);
        waiting.add(entry);
        writer.wake();
    }

    private synchronized void flush() {
        while (!waiting.isEmpty()) {
            List<LogEntry> batch = waiting.stream().limit(BATCH).toList();
            store(platform.database(), batch);
            batch.forEach(stored -> waiting.remove());
        }
    }

    private void flushAtExit() {
        try {
            flush();
        } catch (Outage | SqlFault e) {
            waiting.forEach(entry -> LOG.error("Not stored in the change log: {}", Json.text(entry)));
        }
    }

    /** IGNORE makes a repeat harmless, and cuts what is too long for its column, so no entry can block the rest. */
    static void store(Database database, List<LogEntry> entries) {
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
        database.write(sql -> sql.insertAll("INSERT IGNORE INTO change_log", rows, ""));
    }

    private Page<LogEntry> page(Call call) {
        flush();
        String about = requireNonNullElse(call.query("about"), "");
        long beforeId = call.cursor(Ids.LOG_ENTRY, Long.MAX_VALUE);
        List<LogEntry> rows = platform.database()
                .call(sql -> sql.list(
                        "SELECT * FROM change_log WHERE id < ? AND (? OR INSTR(CONCAT(' ', targets, ' ', actor_id, ' '), ?) > 0) ORDER BY id DESC LIMIT ?",
                        ChangeLog::read,
                        beforeId,
                        about.isEmpty(),
                        " " + about + " ",
                        call.pageSize() + 1));
        return Page.of(rows, call.pageSize(), LogEntry::id);
    }

    private static LogEntry read(ResultSet row) throws SQLException {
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
