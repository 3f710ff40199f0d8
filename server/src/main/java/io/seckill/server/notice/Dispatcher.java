package io.seckill.server.notice;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.notice.Channel;
import io.seckill.server.channel.Attempt;
import io.seckill.server.channel.Lane;
import io.seckill.server.channel.Message;
import io.seckill.server.channel.Post;
import io.seckill.server.channel.Setup;
import io.seckill.server.outbox.Deliveries;
import io.seckill.server.outbox.NoticeLog;
import io.seckill.server.outbox.NoticeRow;
import io.seckill.server.outbox.Rounds;
import io.seckill.server.outbox.Rush;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Sql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sends one channel's notices in rounds, the most urgent first. Any number of nodes can share the work. */
final class Dispatcher {
    static final Duration RENEWAL = Duration.ofSeconds(3);

    /** After this, a notice whose node has died is due again. */
    private static final Duration LEASE = Duration.ofSeconds(10);

    private static final int PER_SECOND_IN_A_RUSH = 500;
    /** So far ahead may a round be claimed, so that it is ready when the one before it ends. */
    private static final long LOOK_AHEAD_MILLIS = 1100;

    private static final Attempt NEEDLESS = new Attempt(null, null, false);
    private static final String DUE = " FROM notices FORCE INDEX (notices_due) WHERE channel = ? AND priority IN "
            + Rules.PRIORITIES + " AND due_at <= ? ORDER BY priority, due_at LIMIT ?";

    private record Claim(List<NoticeRow> notices, long startsAtMillis) {}

    private final Channel channel;
    private final Database database;
    private final Rounds rounds;
    private final Clock clock;
    private final Rush rush;
    private final Post post;
    private final Composer composer;
    private final Lane lane = new Lane();
    private final Set<List<NoticeRow>> inHand = Collections.newSetFromMap(new IdentityHashMap<>());
    private @Nullable Object settings;

    Dispatcher(Channel channel, Database database, Rounds rounds, Rush rush, Post post, Composer composer) {
        this.channel = channel;
        this.database = database;
        this.rounds = rounds;
        this.rush = rush;
        this.post = post;
        this.composer = composer;
        clock = rounds.clock();
    }

    void tick() {
        Setup setup = composer.setup();
        if (!setup.version().equals(settings)) {
            settings = setup.version();
            lane.wake();
        }
        if (setup.has(channel)) {
            rounds.start(channel, lane, false, this::round, this::tick);
        }
    }

    /** A slow server may keep a round for longer than its lease. Awaits. */
    void renewLeases() {
        List<NoticeRow> notices = inHand.stream().flatMap(List::stream).toList();
        if (!notices.isEmpty()) {
            // One that has been tried meanwhile has a time of its own.
            database.write(sql -> notices.stream()
                    .collect(Collectors.groupingBy(NoticeRow::attempts))
                    .forEach((attempts, these) -> NoticeLog.DELIVERIES.set(
                            sql,
                            these,
                            "due_at = IF(state = 'pending' AND attempts = ?, GREATEST(due_at, ?), due_at)",
                            attempts,
                            clock.millis() + LEASE.toMillis())));
        }
    }

    private List<Attempt> round(int size) {
        if (database.ids("SELECT id" + DUE, channel, clock.millis(), 1).isEmpty()) {
            return List.of();
        }
        Claim claim = database.transaction(sql -> claim(sql, size));
        if (claim.notices.isEmpty()) {
            return List.of();
        }
        List<NoticeRow> notices = new ArrayList<>(claim.notices);
        inHand.add(notices);
        try {
            List<Message> messages = database.call(sql -> sift(sql, notices));
            List<Attempt> attempts = new ArrayList<>();
            if (!messages.isEmpty()) {
                Futures.sleep(claim.startsAtMillis - clock.millis());
                attempts.addAll(lane.inTurn(messages.size(), () -> post.send(channel, messages))
                        .await());
                inHand.remove(notices);
                database.write(sql -> NoticeLog.DELIVERIES.record(sql, notices, attempts, clock.millis()));
            }
            // Counted as done, so that a run of stale notices is no reason to rest.
            attempts.addAll(Collections.nCopies(claim.notices.size() - messages.size(), NEEDLESS));
            return List.copyOf(attempts);
        } finally {
            inHand.remove(notices);
        }
    }

    /** Where there is a limit, a round is at most a second's worth, and takes its time from what all nodes share. */
    private Claim claim(Sql sql, int size) {
        long nowMillis = clock.millis();
        rush.look(sql, nowMillis);
        int perSecond = Math.min(
                requireNonNullElse(composer.setup().perSecond(channel), Integer.MAX_VALUE),
                rush.on(nowMillis) ? PER_SECOND_IN_A_RUSH : Integer.MAX_VALUE);
        boolean limited = perSecond < Integer.MAX_VALUE;
        long startsAtMillis = limited ? freeAt(sql, nowMillis) : nowMillis;
        if (startsAtMillis > nowMillis + LOOK_AHEAD_MILLIS) {
            return new Claim(List.of(), startsAtMillis);
        }
        List<NoticeRow> notices = sql.list(
                "SELECT *" + DUE + " FOR UPDATE SKIP LOCKED",
                NoticeRow::read,
                channel,
                nowMillis,
                Math.min(size, perSecond));
        NoticeLog.DELIVERIES.setDue(sql, notices, nowMillis + LEASE.toMillis());
        if (limited) {
            sql.update(
                    "UPDATE notice_pace SET busy_until = ? WHERE channel = ?",
                    startsAtMillis + Math.ceilDiv(1000L * notices.size(), perSecond),
                    channel);
        }
        return new Claim(notices, startsAtMillis);
    }

    /** Locks the channel's row. A time far ahead can only come from a clock that has been set back. */
    private long freeAt(Sql sql, long nowMillis) {
        sql.update("INSERT INTO notice_pace VALUES (?, 0) ON DUPLICATE KEY UPDATE busy_until = busy_until", channel);
        long busyUntil = sql.number("SELECT busy_until FROM notice_pace WHERE channel = ?", channel);
        return busyUntil > nowMillis + LEASE.toMillis() ? nowMillis : Math.max(nowMillis, busyUntil);
    }

    /** Leaves the notices that are to be sent now, and gives their messages. */
    private List<Message> sift(Sql sql, List<NoticeRow> notices) {
        List<Composer.Verdict> verdicts = composer.compose(sql, notices, clock.millis());
        List<NoticeRow> all = List.copyOf(notices);
        List<Message> messages = new ArrayList<>();
        List<NoticeRow> stale = new ArrayList<>();
        Map<Long, List<NoticeRow>> early = new HashMap<>();
        notices.clear();
        for (int i = 0; i < all.size(); i++) {
            switch (verdicts.get(i)) {
                case Composer.Verdict.Send(Message message) -> {
                    notices.add(all.get(i));
                    messages.add(message);
                }
                case Composer.Verdict.Later(long dueAtMillis) ->
                    early.computeIfAbsent(dueAtMillis, _ -> new ArrayList<>()).add(all.get(i));
                case Composer.Verdict.Drop() -> stale.add(all.get(i));
            }
        }
        NoticeLog.DELIVERIES.set(sql, stale, "state = 'dropped', due_at = ?", Deliveries.NEVER);
        early.forEach((dueAtMillis, these) -> NoticeLog.DELIVERIES.setDue(sql, these, dueAtMillis));
        return messages;
    }
}
