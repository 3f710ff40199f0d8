package io.seckill.server.http;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.Problem;
import io.seckill.server.platform.Ids;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Workers;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One request and its answer. A worker may read it; only its event loop answers it, and only the first answer counts. */
public final class Call {
    public static final int PAGE_SIZE = 100;
    public static final int MAX_PAGE_SIZE = 1000;

    private static final CharSequence JSON = HttpHeaders.createOptimized(Route.JSON);
    private static final CharSequence PROBLEM_JSON = HttpHeaders.createOptimized("application/problem+json");
    private static final byte[] NO_BODY = {};

    private final HttpServerRequest request;
    private final Route route;
    private final String[] parameters;
    private final List<Door.Observer> observers;
    private final Workers workers;
    private final long startNanos = System.nanoTime();
    private @Nullable Caller caller;
    private byte[] body = NO_BODY;
    private long saleId = Ids.NONE;
    private boolean answered;

    Call(HttpServerRequest request, Route route, String[] parameters, List<Door.Observer> observers, Workers workers) {
        this.request = request;
        this.route = route;
        this.parameters = parameters;
        this.observers = observers;
        this.workers = workers;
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

    /** The client's IP address. */
    public String address() {
        return request.remoteAddress().hostAddress();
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
        if (saleId == Ids.NONE && route.path().startsWith("/api/sales/{id}")) {
            saleId = Ids.SALE.parse(parameters[0]);
        }
        return saleId;
    }

    public @Nullable String query(String name) {
        try {
            return request.query() == null ? null : request.getParam(name);
        } catch (IllegalArgumentException e) {
            throw Refusal.badField(name, "is in a query that is not validly percent-encoded");
        }
    }

    public int query(String name, int fallback, int min, int max) {
        String text = query(name);
        try {
            int value = text == null ? fallback : Integer.parseInt(text);
            if (value >= min && value <= max) {
                return value;
            }
        } catch (NumberFormatException expected) {
            // Refused below, like a number out of range.
        }
        throw Refusal.badField(name, "must be a whole number from " + min + " to " + max);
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

    public void json(int status, Object value) {
        if (status == 204) {
            empty(status);
        } else {
            json(status, Buffer.buffer(Json.bytes(value)));
        }
    }

    public void json(int status, Buffer rendered) {
        send(status, JSON, rendered);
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
            request.response().putHeader(HttpHeaders.CONTENT_TYPE, mediaType).end(content);
        }
    }

    public void empty(int status) {
        if (begin(status, null)) {
            request.response().end();
        }
    }

    /** Starts a 200 of unknown length, which the caller writes and ends. */
    public HttpServerResponse stream(CharSequence mediaType) {
        begin(200, null);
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
            request.response().putHeader(HttpHeaders.CONTENT_TYPE, PROBLEM_JSON).end(Errors.render(problem));
        }
    }

    public void fail(Throwable failure) {
        refuse(Errors.refusalFor(failure, route));
    }

    public boolean answered() {
        return answered;
    }

    private boolean begin(int status, @Nullable ErrorCode code) {
        if (answered) {
            return false;
        }
        answered = true;
        for (int i = 0; i < observers.size(); i++) {
            observers.get(i).answered(this, status, code);
        }
        return !request.response().setStatusCode(status).closed();
    }

    Workers workers() {
        return workers;
    }

    void identified(Caller who) {
        caller = who;
    }

    void received(byte[] bytes) {
        body = bytes;
    }
}
