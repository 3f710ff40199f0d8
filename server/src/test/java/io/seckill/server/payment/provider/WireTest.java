package io.seckill.server.payment.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.server.fixture.Eventually;
import io.seckill.server.platform.Outage;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WireTest {
    private final Vertx vertx = Vertx.vertx();
    private final Wire wire = new Wire(vertx);
    private final AtomicInteger connections = new AtomicInteger();
    private final AtomicInteger requests = new AtomicInteger();
    private final HttpServer server = vertx.createHttpServer(new HttpServerOptions().setHttp2ClearTextEnabled(false))
            .connectionHandler(_ -> connections.incrementAndGet())
            .requestHandler(request -> request.response().end("call " + requests.incrementAndGet()))
            .listen(0, "127.0.0.1")
            .await();

    @AfterEach
    void stop() {
        vertx.close().await();
    }

    private Outcome<String> call() {
        return wire.send(HttpMethod.POST, "http://127.0.0.1:" + server.actualPort() + "/", Map.of(), "{}")
                .map(answer -> answer.body().toString());
    }

    @Test
    void eachCallAwaitsItsTurnWithItsConnectionOpen() {
        List<Integer> sentBeforeTurn = new ArrayList<>();
        Runnable turn = () -> {
            Eventually.get(connections::get, count -> count > 0);
            sentBeforeTurn.add(requests.get());
        };

        ScopedValue.where(Wire.TURN, turn)
                .run(() -> assertThat(List.of(call(), call()))
                        .containsExactly(new Outcome.Done<>("call 1"), new Outcome.Done<>("call 2")));

        assertThat(sentBeforeTurn).containsExactly(0, 1);
    }

    @Test
    void aCallThatGetsNoTurnIsNotSent() {
        Runnable noTurn = () -> {
            throw new Outage("No pace can be read");
        };

        assertThatThrownBy(() -> ScopedValue.where(Wire.TURN, noTurn).run(this::call))
                .isInstanceOf(Outage.class);

        assertThat(call()).isEqualTo(new Outcome.Done<>("call 1"));
    }
}
