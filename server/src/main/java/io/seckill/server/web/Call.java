package io.seckill.server.web;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.Problem;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One request and its answer. A virtual thread may read it; only its event loop answers it, and only the first answer counts. */
public final class Call {
    public static final int PAGE_SIZE = 100;
    public static final int MAX_PAGE_SIZE = 1000;

    /** How many times an address's usual allowance is given to one that {@link #mayBeProxy}. */
    public static final int PROXY_FACTOR = 5;

    private static final CharSequence FORWARDED_PROTO = HttpHeaders.createOptimized("x-forwarded-proto");
    private static final CharSequence JSON = HttpHeaders.createOptimized(Route.JSON);
    private static final CharSequence PROBLEM_JSON = HttpHeaders.createOptimized("application/problem+json");
    private static final byte[] NO_BODY = {};

    private final HttpServerRequest request;
    private final Route route;
    private final String[] parameters;
    private final Peer peer;
    private final Dispatcher dispatcher;
    private final IpAddress client;
    private final long startNanos = System.nanoTime();
    private @Nullable Caller caller;
    private byte[] body = NO_BODY;
    private long saleId = Ids.NONE;
    private @Nullable Object result;
    private @Nullable Upload upload;
    private @Nullable Runnable whenFinished;
    private @Nullable Runnable whenDraining;
    private boolean answered;
    private boolean finished;
    private boolean lastOnConnection;

    Call(HttpServerRequest request, Route route, String[] parameters, Peer peer, Dispatcher dispatcher) {
        this.request = request;
        this.route = route;
        this.parameters = parameters;
        this.peer = peer;
        this.dispatcher = dispatcher;
        client = dispatcher.proxies.client(peer.address, request.headers());
    }

    public HttpServerRequest request() {
        return request;
    }

    public Route route() {
        return route;
    }

    public long startNanos() {
        return startNanos;
    }

    /** Null on a public route. */
    public @Nullable Caller caller() {
        return caller;
    }

    public Caller.Shopper shopper() {
        return (Caller.Shopper) requireNonNull(caller);
    }

    public Caller.Staff staff() {
        return (Caller.Staff) requireNonNull(caller);
    }

    /** The client's address: the peer's, or the one that a trusted proxy names. */
    public IpAddress client() {
        return client;
    }

    public String address() {
        return client.toString();
    }

    /** Whether a whole crowd may be behind the client's address: it is private, or a proxy that named nobody. */
    public boolean mayBeProxy() {
        return client.isPrivate() || dispatcher.proxies.trusts(client);
    }

    /** Whether the client's own connection is TLS, to this node or to a trusted proxy. */
    public boolean secure() {
        String scheme = peer.proxy ? request.getHeader(FORWARDED_PROTO) : null;
        return scheme == null ? peer.tls : scheme.regionMatches(true, 0, "https", 0, "https".length());
    }

    /** Whether the call came on a connection beyond its address's share. */
    public boolean onSurplusConnection() {
        return peer.surplus();
    }

    /** Stops counting the call's connection against its address. */
    public void exemptConnection() {
        peer.releaseShare();
    }

    /** Whether the route admits the caller, once the guards have identified them. */
    public boolean admitted() {
        return route.access().admits(caller);
    }

    public Call closeAfterAnswer() {
        lastOnConnection = true;
        return this;
    }

    /** Runs on the event loop once the call is answered or, for a stream, within a second of its end. */
    public void whenFinished(Runnable action) {
        Runnable earlier = whenFinished;
        whenFinished = earlier == null
                ? action
                : () -> {
                    earlier.run();
                    action.run();
                };
    }

    /** Runs on the event loop when the node begins to stop, which would otherwise wait for a stream that never ends. */
    public void whenDraining(Runnable action) {
        whenDraining = action;
        request.connection().shutdownHandler(_ -> peer.draining());
    }

    /** Breaks off an answer that has begun, without waiting for the client to read what is unsent. */
    public void abort() {
        peer.abort(request);
    }

    /** A segment of the path, as it was sent. */
    public String parameter(String name) {
        return parameters[route.pathParameters().indexOf(name)];
    }

    /** The path's {@code {id}}, or {@link Ids#NONE}, which finds nothing. */
    public long id(Ids kind) {
        return kind.parse(parameter("id"));
    }

    /** The sale that a shopper's route under {@code /api/sales/{id}} is about, or {@link Ids#NONE}. */
    public long saleId() {
        if (saleId == Ids.NONE && route.aboutSale()) {
            saleId = Ids.SALE.parse(parameters[0]);
        }
        return saleId;
    }

    public @Nullable String query(String name) {
        return Query.value(request, name);
    }

    public int query(String name, int fallback, int min, int max) {
        String text = query(name);
        return text == null ? fallback : (int) Query.whole(name, text, min, max);
    }

    public @Nullable Long queryLong(String name, long min, long max) {
        String text = query(name);
        return text == null ? null : Query.whole(name, text, min, max);
    }

    /** A boolean or an enum. */
    public <T> Optional<T> query(String name, Class<T> type) {
        return Optional.ofNullable(query(name)).map(text -> Bodies.parameter(name, text, type));
    }

    public int pageSize() {
        return query("limit", PAGE_SIZE, 1, MAX_PAGE_SIZE);
    }

    /** The cursor of a list that is paged by id. */
    public long cursor(Ids kind, long first) {
        String cursor = query("cursor");
        long id = cursor == null ? first : kind.parse(cursor);
        if (id == Ids.NONE) {
            throw Refusal.badField("cursor", "must be the `next` of an earlier page");
        }
        return id;
    }

    /** The body, checked against the record's types, limits and null annotations. */
    public <T extends Record> T body(Class<T> type) {
        return Bodies.read(body, type, null);
    }

    /** The present value with the fields that the body names replaced, checked as {@link #body} is. */
    public <T extends Record> T bodyOver(T present, Class<T> type) {
        return Bodies.read(body, type, present);
    }

    public byte[] rawBody() {
        return body;
    }

    public Call header(CharSequence name, CharSequence value) {
        request.response().putHeader(name, value);
        return this;
    }

    /** What was given to {@link #json(int, Object)}, for an observer. */
    public @Nullable Object result() {
        return result;
    }

    public void json(int status, Object value) {
        result = value;
        if (status == 204) {
            empty(status);
        } else {
            json(status, Buffer.buffer(Json.bytes(value)));
        }
    }

    public void json(int status, Buffer rendered) {
        if (begin(status, null)) {
            end(JSON, rendered);
        }
    }

    /** Answers 304 to a client that has these bytes already. */
    public void json(Rendered rendered) {
        header(HttpHeaders.ETAG, rendered.etag());
        String known = request.getHeader(HttpHeaders.IF_NONE_MATCH);
        if (known != null && known.contains(rendered.etag())) {
            empty(304);
        } else {
            json(200, rendered.bytes());
        }
    }

    public void send(int status, CharSequence mediaType, Buffer content) {
        if (begin(status, null)) {
            SecurityHeaders.addToPage(this, mediaType, request.response().headers());
            end(mediaType, content);
        }
    }

    public void empty(int status) {
        if (begin(status, null)) {
            end(null, Buffer.buffer(0));
        }
    }

    /** Starts a 200 of unknown length, which the caller writes and ends. */
    public HttpServerResponse stream(CharSequence mediaType) {
        open(200, null);
        return request.response().setChunked(true).putHeader(HttpHeaders.CONTENT_TYPE, mediaType);
    }

    public void refuse(ErrorCode code) {
        refuse(Errors.plain(code));
    }

    public void refuse(Refusal refusal) {
        Problem problem = refusal.problem();
        if (begin(problem.status(), problem.code())) {
            if (problem.status() == 429 || problem.status() == 503) {
                header(HttpHeaders.RETRY_AFTER, Integer.toString(refusal.retryAfterSeconds()));
            }
            // A client that was not told to continue may or may not send its body, so the connection is lost.
            lastOnConnection |= upload == null && !peer.multiplexed() && awaitsContinue();
            end(PROBLEM_JSON, Errors.render(problem));
        }
    }

    /** For a request that cannot be read to its end. Over HTTP/1.1, nothing after it can be read either. */
    void refuseUnread(ErrorCode code) {
        lastOnConnection |= !peer.multiplexed();
        refuse(code);
    }

    public void fail(Throwable failure) {
        refuse(Errors.refusalFor(failure, route));
    }

    public boolean answered() {
        return answered;
    }

    /** Begins an answer that is sent whole. False when there is nobody to send it to. */
    private boolean begin(int status, @Nullable ErrorCode code) {
        if (answered) {
            return false;
        }
        finish();
        return open(status, code);
    }

    private void end(@Nullable CharSequence mediaType, Buffer content) {
        HttpServerResponse response = request.response();
        if (mediaType != null) {
            response.headers().set(HttpHeaders.CONTENT_TYPE, mediaType);
        }
        if (peer.multiplexed()) {
            endStream(response, content);
        } else if (lastOnConnection) {
            response.putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE)
                    .end(content)
                    .onComplete(sent -> peer.cut());
        } else {
            response.end(content);
        }
    }

    private void endStream(HttpServerResponse response, Buffer content) {
        // Vert.x leaves the body out of an answer to HEAD only over HTTP/1.1.
        if (content.length() == 0) {
            response.end();
        } else if (request.method().equals(HttpMethod.HEAD)) {
            response.putHeader(HttpHeaders.CONTENT_LENGTH, Integer.toString(content.length()))
                    .end();
        } else {
            response.end(content);
        }
        if (lastOnConnection) {
            peer.cut();
        }
    }

    private boolean open(int status, @Nullable ErrorCode code) {
        if (answered) {
            return false;
        }
        answered = true;
        List<Door.Observer> observers = dispatcher.door.observers();
        for (int i = 0; i < observers.size(); i++) {
            observers.get(i).answered(this, status, code);
        }
        HttpServerResponse response = request.response();
        SecurityHeaders.addToAny(this, status, peer.tls, response.headers());
        return !response.setStatusCode(status).closed();
    }

    /** Gives back whatever the call holds. */
    void finish() {
        if (!finished) {
            finished = true;
            peer.finished(this);
            if (upload != null) {
                upload.release();
            }
            if (whenFinished != null) {
                whenFinished.run();
            }
        }
    }

    boolean finished() {
        return finished;
    }

    boolean awaitsContinue() {
        return request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true);
    }

    void uploading(Upload arriving) {
        upload = arriving;
        peer.hold(this);
    }

    void secondPassed() {
        if (upload != null) {
            upload.secondPassed();
        }
    }

    void draining() {
        if (whenDraining != null) {
            whenDraining.run();
        }
    }

    Inbox inbox() {
        return dispatcher.inbox;
    }

    void identified(@Nullable Caller who) {
        caller = who;
    }

    void received(byte[] bytes) {
        body = bytes;
    }
}
