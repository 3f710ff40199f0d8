package io.seckill.server.notice;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.live.Health;
import io.seckill.model.live.Trouble;
import io.seckill.model.notice.NoticeKind;
import io.seckill.server.channel.Attempt;
import io.seckill.server.outbox.Alert;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Redis;
import io.seckill.server.platform.Replies;
import io.seckill.server.platform.Script;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells staff of MySQL's own trouble, of which no outbox can be written. One node speaks, chosen through Redis; while Redis
 * is down too, the one that spoke last goes on. Its messages wait in memory. Calls await.
 */
final class LedgerAlert {
    private static final Script SPEAKER = Script.load(LedgerAlert.class, "speaker.lua");
    private static final String LEASE_MILLIS = "10000";
    private static final long RETRY_MILLIS = 10_000;
    private static final long GIVE_UP_MILLIS = Duration.ofHours(1).toMillis();

    private final String node = Long.toHexString(Ids.next());
    private final Redis redis;
    private final BiFunction<NoticeKind, Alert, List<Supplier<Future<Attempt>>>> messages;
    private final Vertx vertx;
    private boolean speaks;
    private @Nullable Alert told;
    private long unchangedAtMillis;

    /** {@code messages} gives a way to send each message of an alert. */
    LedgerAlert(Vertx vertx, Redis redis, BiFunction<NoticeKind, Alert, List<Supplier<Future<Attempt>>>> messages) {
        this.vertx = vertx;
        this.redis = redis;
        this.messages = messages;
    }

    static boolean concerns(Trouble trouble) {
        return trouble.kind().service() == Health.Service.MYSQL
                || trouble.equals(new Trouble(Trouble.Kind.SERVICE_DOWN, Json.name(Health.Service.MYSQL)));
    }

    void look(Optional<Trouble> trouble, long nowMillis) {
        askWhoSpeaks();
        Alert open = told;
        if (!speaks || trouble.isPresent() == (open != null) || unchangedAtMillis == 0) {
            unchangedAtMillis = nowMillis;
        } else if (nowMillis - unchangedAtMillis >= Alerts.PATIENCE_MILLIS) {
            Alert alert = open != null ? open : new Alert(trouble.orElseThrow(), unchangedAtMillis);
            told = open == null ? alert : null;
            unchangedAtMillis = nowMillis;
            messages.apply(open == null ? NoticeKind.TROUBLE : NoticeKind.TROUBLE_OVER, alert)
                    .forEach(message -> send(message, GIVE_UP_MILLIS / RETRY_MILLIS));
            askWhoSpeaks();
        }
    }

    private void askWhoSpeaks() {
        try {
            Response answer = redis.run(
                            SPEAKER,
                            List.of(redis.key("{alerts}:speaker"), redis.key("{alerts}:told")),
                            List.of(node, LEASE_MILLIS, told == null ? "" : told.detail()))
                    .await();
            speaks = Replies.intAt(answer, 0) == 1;
            String detail = answer.get(1).toString();
            told = detail.isEmpty() ? null : Alert.read(detail);
        } catch (Outage expected) {
            // Nobody else can become the speaker meanwhile.
        }
    }

    private void send(Supplier<Future<Attempt>> message, long tries) {
        Futures.attempt(message).onComplete(ended -> {
            if (tries > 1 && (ended.failed() || !ended.result().settled())) {
                vertx.setTimer(RETRY_MILLIS, _ -> send(message, tries - 1));
            }
        });
    }
}
