package io.seckill.server.web;

import static io.seckill.server.web.RawConnection.head;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.model.ErrorCode;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class InputLimitsTest {
    private static final int SHARE = 2 * Call.PROXY_FACTOR;
    private static TestNode strict;

    private final List<RawConnection> opened = new ArrayList<>();

    @BeforeAll
    static void start() {
        strict = TestNode.shared()
                .sibling(Map.of(
                        "SECKILL_TRUSTED_PROXIES", "",
                        "SECKILL_CONNECTIONS_PER_ADDRESS", "2",
                        "SECKILL_BODY_MEMORY_KB", "32"));
    }

    @AfterAll
    static void stop() {
        strict.close();
    }

    @AfterEach
    void closeConnections() throws IOException {
        for (RawConnection connection : opened) {
            connection.close();
        }
        Eventually.get(strict.parts().door().load()::connections, count -> count == 0);
    }

    private RawConnection connect(TestNode node) throws IOException {
        opened.add(new RawConnection(node));
        return opened.get(opened.size() - 1);
    }

    @Test
    void malformedHttpGetsAProblemAndLosesItsConnection() throws IOException {
        Map<String, ErrorCode> faults = Map.of(
                "not http at all\r\n\r\n",
                ErrorCode.MALFORMED_REQUEST,
                "GET /api/sales HTTP/9.9\r\n\r\n",
                ErrorCode.MALFORMED_REQUEST,
                head("GET /" + "a".repeat(5000)),
                ErrorCode.URI_TOO_LONG,
                head("GET /api/sales", "Cookie: " + "a".repeat(17_000)),
                ErrorCode.HEADERS_TOO_LARGE,
                head("GET /api/sales", "Bad Name: 1"),
                ErrorCode.MALFORMED_REQUEST,
                head("POST /api/sessions", "Content-Length: -5"),
                ErrorCode.MALFORMED_REQUEST,
                head("POST /api/sessions", "Content-Length: 2", "Content-Length: 3") + "{} ",
                ErrorCode.MALFORMED_REQUEST,
                head("POST /api/sessions", "Transfer-Encoding: chunked") + "zz\r\n",
                ErrorCode.MALFORMED_REQUEST);
        for (var fault : faults.entrySet()) {
            RawConnection connection = connect(TestNode.shared());
            Answer answer = connection.write(fault.getKey()).read().expect(fault.getValue());
            assertThat(answer.header("Content-Type")).isEqualTo("application/problem+json");
            assertThat(connection.closedByServer()).isTrue();
        }
    }

    @Test
    void trailerLinesAreLimitedAsHeaderLinesAre() throws IOException {
        RawConnection connection = connect(TestNode.shared());
        connection.write(head("POST /api/sessions", "Content-Type: application/json", "Transfer-Encoding: chunked")
                + "2\r\n{}\r\n0\r\n" + "a: 1\r\n".repeat(200));

        assertThat(connection.read().status()).isIn(400, 431);
        assertThat(connection.closedByServer()).isTrue();
    }

    @Test
    void oddTargetsFindNothingAndKeepTheConnection() throws IOException {
        RawConnection connection = connect(TestNode.shared());
        for (String target :
                List.of("*", "//", "/api/sales/%zz", "/api/../etc/passwd", "/api/sales/\u00ff", "?", "x")) {
            connection.call("GET " + target).expect(ErrorCode.NOT_FOUND);
        }
        connection.call("GET /api/sales?limit=%zz").expectBadField("query");
        connection.call("BREW /api/sales").expect(ErrorCode.METHOD_NOT_ALLOWED);
        connection.call("GET http://localhost/api/sales").expect(200);
    }

    @Test
    void aBodyOverItsLimitIsRefusedBeforeItIsSentOrAsSoonAsItShows() throws IOException {
        RawConnection asking = connect(TestNode.shared());
        asking.call("POST /api/sessions", "Content-Length: 9000000000", "Expect: 100-continue")
                .expect(ErrorCode.TOO_LARGE);
        assertThat(asking.closedByServer()).isTrue();

        connect(TestNode.shared())
                .write(head("POST /api/sessions", "Transfer-Encoding: chunked") + "9000\r\n" + " ".repeat(0x9000))
                .read()
                .expect(ErrorCode.TOO_LARGE);
    }

    @Test
    void pipelinedRequestsAreAnsweredInOrder() throws IOException {
        String token = "Authorization: Bearer " + TestNode.shared().shopper().token();
        RawConnection connection = connect(TestNode.shared())
                .write((head("GET /api/orders", token)
                                + head("GET /api/nothing")
                                + head("POST /api/sessions", "Content-Length: 1") + "{")
                        .repeat(5));
        for (int i = 0; i < 5; i++) {
            connection.read().expect(200);
            connection.read().expect(ErrorCode.NOT_FOUND);
            connection.read().expect(ErrorCode.MALFORMED_REQUEST);
        }
    }

    @Test
    void silentIdleAndDribblingConnectionsAreClosed() throws IOException {
        try (TestNode hasty =
                TestNode.shared().sibling(Map.of("SECKILL_READ_SECONDS", "2", "SECKILL_IDLE_SECONDS", "1"))) {
            RawConnection silent = connect(hasty);
            RawConnection idle = connect(hasty);
            idle.call("GET /api/sales").expect(200);
            RawConnection slowBody = connect(hasty).write(head("POST /api/sessions", "Content-Length: 100") + "{");
            RawConnection dribbling = connect(hasty).write("GET /api/sales HTTP/1.1\r\nX-Slow: ");

            Eventually.holds(
                    () -> assertThatThrownBy(() -> dribbling.write("a")).isInstanceOf(IOException.class));

            slowBody.read().expect(ErrorCode.REQUEST_TIMEOUT);
            for (RawConnection connection : List.of(silent, idle, slowBody)) {
                assertThat(connection.closedByServer()).isTrue();
            }
        }
    }

    @Test
    void anAddressHasAShareOfConnectionsThatRehearsalsAndStaffDoNotUse() throws IOException {
        String rehearsal = TestNode.shared()
                .admin()
                .post("/api/admin/rehearsals", "{\"stock\": 1, \"shoppers\": 1}")
                .text("saleId");
        strict.parts().revisions().refresh();
        for (int i = 0; i < SHARE; i++) {
            connect(strict).call("GET /api/sales").expect(200);
        }

        RawConnection surplus = connect(strict);
        surplus.call("GET /api/sales").expect(ErrorCode.RATE_LIMITED);
        assertThat(surplus.closedByServer()).isTrue();
        for (int i = 0; i < 3 * SHARE; i++) {
            connect(strict).call("GET /api/sales/" + rehearsal).expect(200);
        }
        connect(strict)
                .call(
                        "GET /api/admin/bans",
                        "Authorization: Bearer " + strict.admin().token())
                .expect(200);

        opened.get(0).close();
        Eventually.holds(() -> connect(strict).call("GET /api/sales").expect(200));
    }

    @Test
    void connectionsPastTwiceTheShareAreNotEvenHeard() throws IOException {
        for (int i = 0; i < 2 * SHARE; i++) {
            connect(strict);
        }
        Eventually.get(strict.parts().door().load()::connections, count -> count == 2 * SHARE);

        assertThatThrownBy(() -> connect(strict).call("GET /api/sales")).isInstanceOf(IOException.class);
    }

    @Test
    void bodiesShareABudgetThatSmallOnesAndStaffsDoNotNeed() throws IOException {
        String padding = " ".repeat(30_000);
        String large = head("POST /api/sessions", "Content-Length: 30002") + padding;
        RawConnection other = connect(strict);
        List<RawConnection> hogs = new ArrayList<>();
        // A hog that arrives while the other body is held is itself refused, and then the next takes its place.
        Eventually.holds(() -> {
            for (RawConnection earlier : hogs) {
                earlier.close();
            }
            hogs.add(connect(strict).write(large));
            other.call("GET /api/sales").expect(200);
            other.write(large + "{}").read().expect(ErrorCode.OVERLOADED);
        });

        other.write(head("POST /api/sessions", "Content-Length: 2") + "{}")
                .read()
                .expectBadField("phone");
        String staff = "Authorization: Bearer " + strict.admin().token();
        other.write(head("POST /api/admin/bans", staff, "Content-Length: 30002") + padding + "{}")
                .read()
                .expectBadField("target");

        hogs.get(hogs.size() - 1).close();
        Eventually.holds(() -> other.write(large + "{}").read().expectBadField("phone"));
    }
}
