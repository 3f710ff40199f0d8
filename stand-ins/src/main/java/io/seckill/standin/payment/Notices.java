package io.seckill.standin.payment;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A stand-in's notices on their way. One that is not acknowledged is signed and sent again, for about two minutes. */
public final class Notices {
    private static final int MAX_TRIES = 20;
    private static final int CONNECTIONS = 64;
    private static final long DEADLINE_MILLIS = 10_000;

    /** The acknowledgement is the body that must come with a 2xx, or empty if any will do */
    public record Message(Map<String, String> headers, String body, String acknowledgement) {}

    public enum Fate {
        DELIVERED,
        LOST,
        /** Each is delivered three times at once. */
        REPEATED,
        /** Kept until {@link #release}, {@link #releaseReversed} or {@link #take}. */
        HELD
    }

    private record Letter(String url, Supplier<Message> message) {}

    private final Vertx vertx;
    private final HttpClient client;
    private final List<Letter> held = new ArrayList<>();
    private final Map<Integer, Integer> statuses = new TreeMap<>();
    private List<String> urls = List.of();
    private Fate fate = Fate.DELIVERED;
    private int turn;
    private int underWay;
    private boolean closed;

    Notices(Vertx vertx) {
        this.vertx = vertx;
        client = vertx.createHttpClient(new PoolOptions().setHttp1MaxSize(CONNECTIONS));
    }

    /** Notices go to these in turn, instead of to the address that came with the payment. Stripe's have no other. */
    public synchronized void sendTo(String... noticeUrls) {
        urls = List.of(noticeUrls);
    }

    /** What becomes of notices from now on. */
    public synchronized void are(Fate next) {
        fate = next;
    }

    /** Sends the held notices one after another, oldest first. */
    public Future<?> release() {
        return inTurn(takeLetters());
    }

    public Future<?> releaseReversed() {
        return inTurn(takeLetters().reversed());
    }

    /** The held notices, freshly signed, for a test to deliver by itself. */
    public List<Message> take() {
        return takeLetters().stream().map(letter -> letter.message.get()).toList();
    }

    /** How many have been sent, and neither acknowledged nor given up. */
    public synchronized int underWay() {
        return underWay;
    }

    /** How many deliveries were answered with each status. 0 stands for no answer. */
    public synchronized Map<Integer, Integer> statuses() {
        return Map.copyOf(statuses);
    }

    /** The supplier is called for each try, on any thread. */
    public synchronized void send(String url, Supplier<Message> message) {
        Letter letter = new Letter(url, message);
        switch (fate) {
            case DELIVERED -> deliver(letter, MAX_TRIES);
            case REPEATED -> IntStream.range(0, 3).forEach(_ -> deliver(letter, MAX_TRIES));
            case HELD -> held.add(letter);
            case LOST -> {}
        }
    }

    /** For what is meant to be refused. It can be held, but is neither lost nor tried again. */
    public synchronized void sendOnce(String url, Message message) {
        Letter letter = new Letter(url, () -> message);
        if (fate == Fate.HELD) {
            held.add(letter);
        } else {
            deliver(letter, 1);
        }
    }

    synchronized void close() {
        closed = true;
        client.close();
    }

    private synchronized List<Letter> takeLetters() {
        List<Letter> letters = List.copyOf(held);
        held.clear();
        return letters;
    }

    private Future<?> inTurn(List<Letter> letters) {
        Future<?> before = Future.succeededFuture();
        for (Letter letter : letters) {
            before = before.compose(_ -> deliver(letter, MAX_TRIES));
        }
        return before;
    }

    private synchronized Future<Boolean> deliver(Letter letter, int tries) {
        underWay++;
        return attempt(letter, 1, tries).andThen(_ -> ended());
    }

    private synchronized Future<Boolean> attempt(Letter letter, int number, int tries) {
        String url = urls.isEmpty() ? letter.url : urls.get(turn++ % urls.size());
        if (closed || url.isEmpty()) {
            return Future.succeededFuture(false);
        }
        return client.request(new RequestOptions()
                        .setMethod(HttpMethod.POST)
                        .setAbsoluteURI(url)
                        .setIdleTimeout(DEADLINE_MILLIS))
                .compose(request -> {
                    Message message = letter.message.get();
                    request.headers().addAll(message.headers);
                    return request.send(message.body)
                            .compose(response -> response.body().map(body -> {
                                count(response.statusCode());
                                return response.statusCode() / 100 == 2
                                        && (message.acknowledgement.isEmpty()
                                                || message.acknowledgement.equals(body.toString()));
                            }));
                })
                .onFailure(_ -> count(0))
                .otherwise(false)
                .compose(acknowledged -> acknowledged || number == tries
                        ? Future.succeededFuture(acknowledged)
                        : vertx.timer(500L * number).compose(_ -> attempt(letter, number + 1, tries)));
    }

    private synchronized void count(int status) {
        statuses.merge(status, 1, Integer::sum);
    }

    private synchronized void ended() {
        underWay--;
    }
}
