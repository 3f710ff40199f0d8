package io.seckill.server.staff;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.Page;
import io.seckill.model.staff.LogEntry;
import io.seckill.server.platform.Batcher;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Inbox;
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
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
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
    private static final int READERS = 4;

    private record Outcome(LogEntry entry, boolean refused) {}

    private record Attempt(LogEntry entry, JsonNode before, JsonNode sent) {}

    private final Database database;
    private final Clock clock;
    private final Batcher<LogEntry, Boolean> attempts;
    private final Inbox readers;
    private final Map<Call, Attempt> running = new ConcurrentHashMap<>();
    private final BlockingQueue<Outcome> outcomes = new LinkedBlockingQueue<>();
    private final Job writer;

    public ChangeLog(Database database, Clock clock, Desk desk) {
        this.database = database;
        this.clock = clock;
        attempts = desk.batcher(BATCH, MAX_WAITING, batch -> {
            store(database, batch);
            return Collections.nCopies(batch.size(), true);
        });
        readers = desk.inbox(READERS, MAX_WAITING);
        writer = desk.every("change-log", Duration.ofSeconds(1), this::flush);
        desk.atClose(this::flush);
    }

    /** Call it once every feature has added its routes. */
    public void record(Routes routes) {
        routes.all().stream()
                .filter(route -> route.isStaffWrite() && !route.path().equals(SIGN_OUT))
                .filter(route -> !route.path().endsWith("/import/columns"))
                .forEach(route -> {
                    Optional<Function<Call, Object>> reader = ChangeSubjects.readerFor(route, routes);
                    route.deferWhen(call -> !isPreview(call), call -> noteAttempt(call, reader));
                });
    }

    /** Only an import has one; any other route would ignore the parameter, and make its change unrecorded. */
    private static boolean isPreview(Call call) {
        return call.route().path().endsWith("/import") && "true".equals(call.query("preview"));
    }

    public Route route() {
        return Route.get("/api/admin/change-log", "Who changed what, newest first")
                .query(
                        "about",
                        String.class,
                        "Only the changes made by or to this id, or whose actor or subject has this in its name")
                .answersPage(LogEntry.class)
                .blocking(this::page);
    }

    private Future<?> noteAttempt(Call call, Optional<Function<Call, Object>> reader) {
        Future<JsonNode> before = reader.map(
                        show -> readers.submit(() -> ChangeDetails.redacted(ChangeSubjects.read(show, call), false)))
                .orElse(Future.succeededFuture(MissingNode.getInstance()))
                .otherwise(MissingNode.getInstance());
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
        return Future.all(attempts.ask(attempt), before).andThen(stored -> {
            if (stored.succeeded()) {
                running.put(call, new Attempt(attempt, before.result(), ChangeDetails.sent(call)));
            }
        });
    }

    /** An {@link Door.Observer}. */
    public void noteOutcome(Call call, int status, @Nullable ErrorCode code) {
        Attempt made = call.caller() instanceof Caller.Staff ? running.remove(call) : null;
        if (made == null) {
            return;
        }
        LogEntry attempt = made.entry();
        JsonNode answer = call.result() instanceof Record result && !ChangeDetails.isPrivate(call.route())
                ? ChangeDetails.redacted(Json.MAPPER.valueToTree(result), false)
                : MissingNode.getInstance();
        LogEntry entry = new LogEntry(
                attempt.id(),
                attempt.at(),
                attempt.actorId(),
                attempt.actorName(),
                attempt.route(),
                attempt.summary(),
                ChangeDetails.targets(call),
                attempt.details(),
                status,
                ChangeStory.subject(made.before(), answer),
                ChangeStory.changes(made.before(), made.sent(), answer));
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
                    entry.status(),
                    entry.subject(),
                    entry.changes().isEmpty() && entry.status() >= 500 ? null : Json.text(entry.changes())
                })
                .toList();
        sql.insertAll("INSERT IGNORE INTO change_log", rows, "");
    }

    private Page<LogEntry> page(Call call) {
        writer.runNow().await();
        String about = requireNonNullElse(call.query("about"), "");
        long beforeId = call.cursor(Ids.LOG_ENTRY, Long.MAX_VALUE);
        String part = "%" + about.replaceAll("[!%_]", "!$0") + "%";
        // A search may pass every entry, so it reads only short columns and builds no text from them until one nearly
        // matches.
        List<LogEntry> rows = database.call(sql -> sql.list(
                "SELECT c.* FROM (SELECT id FROM change_log WHERE id < ? AND (subject LIKE ? ESCAPE '!' OR actor_name LIKE ? ESCAPE '!'"
                        + " OR actor_id = ? OR targets LIKE ? ESCAPE '!' AND INSTR(CONCAT(' ', targets, ' '), ?) > 0)"
                        + " ORDER BY id DESC LIMIT ?) found STRAIGHT_JOIN change_log c ON c.id = found.id ORDER BY c.id DESC",
                ChangeLog::read,
                beforeId,
                part,
                part,
                about.matches("\\w+") ? about : null,
                part,
                " " + about + " ",
                call.pageSize() + 1));
        return Page.of(rows, call.pageSize(), LogEntry::id);
    }

    private static LogEntry read(Row row) {
        String targets = row.getString("targets");
        String changes = row.stringOrNull("changes");
        JsonNode unknown = MissingNode.getInstance();
        return new LogEntry(
                Ids.LOG_ENTRY.format(row.getLong("id")),
                Instant.ofEpochMilli(row.getLong("made_at")),
                row.getString("actor_id"),
                row.getString("actor_name"),
                row.getString("route"),
                row.getString("summary"),
                targets.isEmpty() ? List.of() : List.of(targets.split(" ", -1)),
                row.getString("details"),
                row.getInt("status"),
                row.getString("subject"),
                changes == null
                        ? ChangeStory.changes(unknown, ChangeDetails.sent(row.getString("details")), unknown)
                        : List.of(Json.read(changes, LogEntry.FieldChange[].class)));
    }
}
