package io.seckill.server.web;

import com.fasterxml.jackson.databind.JavaType;
import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.staff.IdempotencyKey;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One operation of the API. Its declaration is all that the dispatcher, the defences and the OpenAPI document know of
 * it. A route under {@code /api/admin} needs a viewer to read and a merchant to write, and any other needs a shopper,
 * unless it says otherwise.
 */
public final class Route {
    public static final String JSON = "application/json";
    private static final int JSON_BODY_BYTES = 32 * 1024;

    public record Parameter(String name, Class<?> type, String description) {}

    /** A body is described by its record type, or by its media type alone. */
    public record Content(String mediaType, @Nullable JavaType type) {}

    private final HttpMethod method;
    private final String path;
    private final String summary;
    private final PathTemplate template;
    private final List<Parameter> queryParameters = new ArrayList<>();
    private final Map<Integer, @Nullable Content> answers = new TreeMap<>();
    private final Set<ErrorCode> refusals = EnumSet.noneOf(ErrorCode.class);
    private final List<RateLimit> limits = new ArrayList<>();
    private final boolean admin;
    private final boolean aboutSale;
    private int number = -1;
    private boolean lingers;
    private boolean blocks;
    private boolean aheadOfRouter;
    private boolean resumable;
    private @Nullable String keyDescription;
    private ToLongFunction<Call> newIds = _ -> Ids.next();
    private Access access;
    private Priority priority;
    private @Nullable Content body;
    private int maxBodyBytes;
    private int successStatus = 200;
    private boolean documented = true;
    private @Nullable Function<Call, Object> reader;
    private Consumer<Call> handler = call -> call.refuse(ErrorCode.NOT_FOUND);

    private Route(HttpMethod method, String path, String summary) {
        this.method = method;
        this.path = path;
        this.summary = summary;
        admin = path.startsWith("/api/admin/");
        aboutSale = path.startsWith("/api/sales/{id}");
        boolean reads = method.equals(HttpMethod.GET);
        access = !isAdmin() ? Access.SHOPPER : reads ? Access.VIEWER : Access.MERCHANT;
        priority = isAdmin() ? Priority.ESSENTIAL : Priority.BROWSE;
        template = PathTemplate.of(path);
    }

    public static Route get(String path, String summary) {
        return new Route(HttpMethod.GET, path, summary);
    }

    public static Route post(String path, String summary) {
        return new Route(HttpMethod.POST, path, summary);
    }

    public static Route put(String path, String summary) {
        return new Route(HttpMethod.PUT, path, summary);
    }

    /** Its body names only the fields that change: see {@link Call#bodyOver}. */
    public static Route patch(String path, String summary) {
        return new Route(HttpMethod.PATCH, path, summary);
    }

    public static Route delete(String path, String summary) {
        return new Route(HttpMethod.DELETE, path, summary);
    }

    public Route access(Access who) {
        access = who;
        return this;
    }

    public Route priority(Priority rank) {
        priority = rank;
        return this;
    }

    public Route limit(RateLimit limit) {
        limits.add(limit);
        return this;
    }

    /** The type is {@code int}, {@code long}, {@code boolean}, {@code String} or an enum. */
    public Route query(String name, Class<?> type, String description) {
        lingers |= name.equals("wait");
        queryParameters.add(new Parameter(name, type, description));
        return this;
    }

    public Route body(Class<? extends Record> type) {
        return body(type, JSON_BODY_BYTES);
    }

    public Route body(Class<? extends Record> type, int maxBytes) {
        body = new Content(JSON, Json.MAPPER.constructType(type));
        maxBodyBytes = maxBytes;
        return this;
    }

    public Route rawBody(String mediaType, int maxBytes) {
        body = new Content(mediaType, null);
        maxBodyBytes = maxBytes;
        return this;
    }

    /** The first answer declared is the one that a handler's result is sent as. */
    public Route answers(int status, Class<? extends Record> type) {
        return answer(status, new Content(JSON, Json.MAPPER.constructType(type)));
    }

    public Route answers(int status, String mediaType) {
        lingers |= mediaType.startsWith("text/event-stream");
        return answer(status, new Content(mediaType, null));
    }

    public Route answersEmpty(int status) {
        return answer(status, null);
    }

    /** A list, with its {@code cursor} and {@code limit} parameters. */
    public Route answersPage(Class<? extends Record> item) {
        return query("cursor", String.class, "The `next` of the page before")
                .query(
                        "limit",
                        int.class,
                        "Items a page, 1 to " + Call.MAX_PAGE_SIZE + "; " + Call.PAGE_SIZE + " by default")
                .answer(200, new Content(JSON, Json.pageOf(item)));
    }

    /** The refusals particular to this route; those that any route can give need no mention. */
    public Route refuses(ErrorCode... codes) {
        Collections.addAll(refusals, codes);
        return this;
    }

    /** For a POST that does no harm if it runs twice, so that a repeat may run it when the first attempt was cut off. */
    public Route resumable() {
        resumable = true;
        return this;
    }

    /** For a shopper's route that reads an {@code Idempotency-Key} itself. */
    public Route takesKey(String description) {
        keyDescription = description;
        return this;
    }

    /** For a page or an asset, which is no part of the API. */
    public Route undocumented() {
        documented = false;
        return this;
    }

    /** For an answer that a whole crowd gets from memory, to which the router would add half its cost. It passes the same guards. */
    public Route aheadOfRouter() {
        aheadOfRouter = true;
        return this;
    }

    /** Runs on the event loop, and answers through the call. */
    public Route direct(Consumer<Call> handler) {
        this.handler = handler;
        return this;
    }

    /** Holds the handler back, for the calls that meet the condition, until the future that they are given succeeds; for good if it answers them. */
    public void deferWhen(Predicate<Call> condition, Function<Call, Future<?>> until) {
        Consumer<Call> next = handler;
        handler = call -> {
            if (condition.test(call)) {
                until.apply(call)
                        .map(ready -> {
                            if (!call.answered()) {
                                next.accept(call);
                            }
                            return true;
                        })
                        .onFailure(call::fail);
            } else {
                next.accept(call);
            }
        };
    }

    /** Runs on the event loop; the future's result is the answer. */
    public Route async(Function<Call, Future<?>> handler) {
        return direct(call -> handler.apply(call).onComplete(result -> call.json(successStatus, result), call::fail));
    }

    /** Runs on the event loop, for a read of what is in memory; the result is the answer. */
    public Route showing(Function<Call, Object> handler) {
        reader = handler;
        return direct(call -> call.json(200, handler.apply(call)));
    }

    /** Gives what the route would answer without answering, where that can be done. It may await. */
    public @Nullable Function<Call, Object> reader() {
        return reader;
    }

    /** Runs on a virtual thread; the result is the answer. */
    public Route blocking(Function<Call, Object> handler) {
        reader = handler;
        blocks = true;
        return async(call -> call.inbox().submit(() -> handler.apply(call)));
    }

    /** As {@link #blocking}, for a handler that makes one thing at most under the id given, which every repeat of a request shares. */
    public Route creating(BiFunction<Call, Long, Object> handler) {
        return resumable().blocking(call -> handler.apply(call, newIds.applyAsLong(call)));
    }

    /** Where {@link #creating} gets its ids. */
    public void takeIdsFrom(ToLongFunction<Call> source) {
        newIds = source;
    }

    /** Runs on a virtual thread, and answers 204. */
    public Route blockingEmpty(Consumer<Call> handler) {
        return answersEmpty(204).blocking(call -> {
            handler.accept(call);
            return true;
        });
    }

    /** Runs on a virtual thread, writing a file of any size at the pace that the client reads it. */
    public Route download(String mediaType, Download.Source source) {
        lingers = true;
        return answers(200, mediaType).direct(call -> Download.send(call, mediaType, source));
    }

    private Route answer(int status, @Nullable Content content) {
        if (answers.isEmpty()) {
            successStatus = status;
        }
        answers.put(status, content);
        return this;
    }

    public boolean isAdmin() {
        return admin;
    }

    /** Whether staff alone have a use for it, so that it moves to the admin port where there is one. */
    public boolean forStaff() {
        return admin || access.forStaff();
    }

    /** Whether it is a change by signed-in staff, which takes an {@code Idempotency-Key}. */
    public boolean isStaffWrite() {
        return access.forStaff() && !method.equals(HttpMethod.GET);
    }

    /** PUT, PATCH and DELETE only set a state. */
    public boolean isResumable() {
        return resumable || !method.equals(HttpMethod.POST);
    }

    /** Whether it may keep a call open: it takes a {@code wait} parameter, or streams events or a download. */
    public boolean lingers() {
        return lingers;
    }

    /** Whether it runs in the inbox that all such routes share. */
    public boolean blocks() {
        return blocks;
    }

    /** Its place in {@link Routes#all}; -1 for {@link Routes#UNKNOWN}. */
    public int number() {
        return number;
    }

    void numbered(int place) {
        number = place;
    }

    public boolean aboutSale() {
        return aboutSale;
    }

    public HttpMethod method() {
        return method;
    }

    public String path() {
        return path;
    }

    public String summary() {
        return summary;
    }

    public Access access() {
        return access;
    }

    public Priority priority() {
        return priority;
    }

    public List<RateLimit> limits() {
        return limits;
    }

    List<String> pathParameters() {
        return template.parameters();
    }

    PathTemplate template() {
        return template;
    }

    boolean isAheadOfRouter() {
        return aheadOfRouter;
    }

    @Nullable
    String keyDescription() {
        return isStaffWrite() ? IdempotencyKey.DESCRIPTION : keyDescription;
    }

    List<Parameter> queryParameters() {
        return queryParameters;
    }

    @Nullable
    Content bodyContent() {
        return body;
    }

    int maxBodyBytes() {
        return maxBodyBytes;
    }

    Map<Integer, @Nullable Content> answerContents() {
        return answers;
    }

    Set<ErrorCode> refusals() {
        return refusals;
    }

    public boolean documented() {
        return documented;
    }

    Consumer<Call> handler() {
        return handler;
    }

    @Override
    public String toString() {
        return method + " " + path;
    }
}
