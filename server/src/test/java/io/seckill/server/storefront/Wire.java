package io.seckill.server.storefront;

import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The network between the browsers and the node: a proxy on loopback, in which a test cuts, delays or spoils calls. */
final class Wire {
    /** An empty page of the shop's origin. */
    static final String BLANK = "/blank";

    record Reply(int status, MultiMap headers, Buffer body) {}

    record Passed(String uri, int status, int bytes) {}

    /** One request, for a rule to deal with on a thread of its own. */
    final class Exchange {
        private final HttpServerRequest request;
        private final Buffer body;

        private Exchange(HttpServerRequest request, Buffer body) {
            this.request = request;
            this.body = body;
        }

        /** The node gets the request, and the browser nothing yet. */
        Reply forward() {
            return client.request(request.method(), nodePort, "127.0.0.1", request.uri())
                    .compose(onward -> {
                        onward.headers().setAll(request.headers()).set("X-Forwarded-For", address);
                        added.forEach(header -> onward.headers().set(header.getKey(), header.getValue()));
                        return (body.length() == 0 ? onward.send() : onward.send(body))
                                .compose(answer -> answer.body()
                                        .map(bytes -> new Reply(answer.statusCode(), answer.headers(), bytes)));
                    })
                    .await();
        }

        void answer(Reply reply) {
            passed.add(new Passed(request.uri(), reply.status, reply.body.length()));
            request.response()
                    .setStatusCode(reply.status)
                    .headers()
                    .setAll(reply.headers)
                    .remove("Transfer-Encoding");
            Future<Void> _ = request.response().end(reply.body);
        }

        void answer(int status, JsonObject json) {
            MultiMap headers = MultiMap.caseInsensitiveMultiMap()
                    .add("Content-Type", "application/json")
                    .add("Retry-After", "1");
            answer(new Reply(status, headers, json.toBuffer()));
        }

        void refuse(int status, String code) {
            answer(status, JsonObject.of("status", status, "code", code));
        }

        void pass() {
            answer(forward());
        }

        void cut() {
            Future<Void> _ = request.connection().close();
        }

        void loseAnswer() {
            forward();
            cut();
        }
    }

    final List<Passed> passed = new CopyOnWriteArrayList<>();

    /** Headers that the node gets besides the browser's, or in their place. */
    final MultiMap added = MultiMap.caseInsensitiveMultiMap();

    private final Map<String, Consumer<Exchange>> rules = new ConcurrentHashMap<>();
    private final HttpClient client;
    private final HttpServer server;
    private volatile int nodePort;
    private volatile String address;

    Wire(Vertx vertx) {
        client = vertx.createHttpClient(new PoolOptions().setHttp1MaxSize(64));
        server = vertx.createHttpServer()
                .requestHandler(request -> request.body()
                        .onSuccess(body -> Thread.startVirtualThread(() -> serve(new Exchange(request, body)))))
                .listen(0, "127.0.0.1")
                .await();
    }

    String url() {
        return "http://127.0.0.1:" + server.actualPort();
    }

    /** A whole wire, from a client's address of its own. */
    void leadTo(int port, String clientAddress) {
        nodePort = port;
        address = clientAddress;
        mend();
        passed.clear();
        added.clear();
    }

    /** For each request whose path has a match for the pattern, until the wire is mended. */
    void on(String pattern, Consumer<Exchange> rule) {
        rules.put(pattern, rule);
    }

    /** Runs the action just before the first such request arrives. */
    void before(String pattern, Runnable action) {
        on(pattern, exchange -> {
            mend(pattern);
            action.run();
            exchange.pass();
        });
    }

    void mend(String pattern) {
        rules.remove(pattern);
    }

    void mend() {
        rules.clear();
    }

    long count(String partOfUri) {
        return passed.stream().filter(each -> each.uri.contains(partOfUri)).count();
    }

    private void serve(Exchange exchange) {
        if (exchange.request.path().equals(BLANK)) {
            Future<Void> _ = exchange.request
                    .response()
                    .putHeader("Content-Type", "text/html")
                    .end("<!doctype html><link rel=icon href=data:,>");
            return;
        }
        rules.entrySet().stream()
                .filter(rule -> exchange.request.path().matches(".*" + rule.getKey() + ".*"))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(Exchange::pass)
                .accept(exchange);
    }
}
