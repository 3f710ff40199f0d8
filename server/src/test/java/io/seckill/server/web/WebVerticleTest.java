package io.seckill.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.server.fixture.Rig;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Refusal;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class WebVerticleTest {
    private Listeners listeners;
    private RawConnection connection;

    private static Route open(String path) {
        return Route.get(path, "A test's").access(Access.PUBLIC);
    }

    @BeforeEach
    void deploy(Vertx vertx) throws IOException {
        Routes routes = new Routes();
        routes.add(open("/things/{name}")
                .direct(call -> call.json(200, List.of(call.parameter("name"), Context.isOnEventLoopThread()))));
        routes.add(open("/things/all").direct(call -> call.json(200, List.of())));
        routes.add(open("/hot/{name}").aheadOfRouter().direct(call -> call.json(200, List.of(call.parameter("name")))));
        routes.add(open("/slow").blocking(_ -> {
            Futures.sleep(1);
            return List.of(Thread.currentThread().isVirtual());
        }));
        listeners = new Rig(vertx, TestNode.shared())
                .deployWeb(
                        routes,
                        call -> call.request().headers().contains("Unwelcome")
                                ? new Refusal(ErrorCode.FORBIDDEN)
                                : null);
        connection = new RawConnection(new Socket(InetAddress.getLoopbackAddress(), listeners.port()));
    }

    @AfterEach
    void close() throws IOException {
        connection.close();
    }

    @Test
    void aPathFindsItsMostExactRouteOnTheKindOfThreadThatItAskedFor() throws IOException {
        assertThat(connection.call("GET /things/kettle").text()).isEqualTo("[\"kettle\",true]");
        assertThat(connection.call("GET /things/all").text()).isEqualTo("[]");
        assertThat(connection.call("GET /hot/kettle?x=1").text()).isEqualTo("[\"kettle\"]");
        assertThat(connection.call("GET /slow").text()).isEqualTo("[true]");
        connection.call("GET /things/all/").expect(ErrorCode.NOT_FOUND);
        connection.call("DELETE /hot/kettle").expect(ErrorCode.METHOD_NOT_ALLOWED);
    }

    @Test
    void noPathGetsPastTheGuards() throws IOException {
        for (String path : List.of("/things/kettle", "/hot/kettle", "/slow", "/unknown")) {
            connection.call("GET " + path, "Unwelcome: yes").expect(ErrorCode.FORBIDDEN);
        }
    }

    @Test
    void tooManyHeaderLinesAreRefusedBeforeTheHeadHasEnded() throws IOException {
        connection
                .call("GET /things/all", Collections.nCopies(90, "a: 1").toArray(String[]::new))
                .expect(200);

        connection
                .write("GET /things/all HTTP/1.1\r\nHost: x\r\n" + "a: 1\r\n".repeat(200))
                .read()
                .expect(ErrorCode.HEADERS_TOO_LARGE);

        assertThat(connection.closedByServer()).isTrue();
    }

    @Test
    void undeployingClosesItsConnections() throws IOException {
        connection.call("GET /things/all").expect(200);

        listeners.close();

        assertThat(connection.closedByServer()).isTrue();
    }
}
