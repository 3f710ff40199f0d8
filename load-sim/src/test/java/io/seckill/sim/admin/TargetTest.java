package io.seckill.sim.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.Problem;
import io.seckill.model.Session;
import io.seckill.model.client.ApiException;
import io.seckill.model.sale.NewRehearsal;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against a stand-in for the server, which answers every call with a new session and can be made to fail once. */
class TargetTest {
    private final List<String> calls = new CopyOnWriteArrayList<>();
    private final AtomicBoolean failsNext = new AtomicBoolean();
    private HttpServer server;
    private Target target;

    @BeforeEach
    void signIn() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        String url = "http://127.0.0.1:" + server.getAddress().getPort();
        target = new Target(Address.of(url, Path.of(""), Map.of("SECKILL_ADMIN_PASSWORD", "any")), true, note -> {});
        calls.clear();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        exchange.getRequestBody().readAllBytes();
        calls.add(exchange.getRequestURI().getPath());
        boolean fails = failsNext.getAndSet(false);
        byte[] body = Json.bytes(
                fails
                        ? Problem.of(ErrorCode.UNAVAILABLE, "Busy", null)
                        : new Session("token-" + calls.size(), "r", 900));
        exchange.getResponseHeaders().add("Content-Type", fails ? "application/problem+json" : "application/json");
        exchange.sendResponseHeaders(fails ? 503 : 200, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    @Test
    void oneRenewalServesManyCallsUntilATokenIsSupplied() {
        assertThat(List.of(target.token(), target.token(), target.token())).containsOnly("token-1");

        target.useToken("supplied");

        assertThat(target.token()).isEqualTo("supplied");
        assertThat(calls).containsExactly("/api/admin/sessions/refresh");
    }

    @Test
    void aServiceThatIsBrieflyUnavailableIsWaitedOut() {
        failsNext.set(true);

        assertThat(target.token()).isEqualTo("token-2");
    }

    @Test
    void aRehearsalThatMayHaveBeenOpenedIsNotOpenedAgain() {
        failsNext.set(true);

        assertThatThrownBy(() -> target.open(NewRehearsal.of(1, 1))).isInstanceOf(ApiException.class);
        assertThat(calls).containsExactly("/api/admin/rehearsals");
    }
}
