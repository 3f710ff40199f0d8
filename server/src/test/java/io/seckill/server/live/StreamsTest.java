package io.seckill.server.live;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.web.Access;
import io.seckill.server.web.Route;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StreamsTest {
    /** Large, so that a few fill the network's buffers, which real frames take hours to do. */
    record Event(String padding) {}

    @Test
    void aClientThatStopsReadingIsDropped() throws IOException {
        Streams streams = new Streams(call -> true);
        Route events = Route.get("/events/test", "Test events")
                .access(Access.PUBLIC)
                .answers(200, Streams.MEDIA_TYPE)
                .direct(call -> streams.open(call, 1));
        try (TestNode node = TestNode.start(Map.of(), events);
                Socket socket = new Socket(node.url().getHost(), node.url().getPort())) {

            socket.getOutputStream().write("GET /events/test HTTP/1.1\r\nHost: test\r\n\r\n".getBytes(US_ASCII));
            Eventually.get(streams::count, count -> count == 1);

            Event event = new Event("x".repeat(1 << 20));
            Eventually.holds(() -> {
                streams.send(1, event);
                assertThat(streams.count()).isZero();
            });
            socket.setSoTimeout(60_000);
            try (InputStream rest = socket.getInputStream()) {
                assertThat(new String(rest.readAllBytes(), US_ASCII))
                        .startsWith("HTTP/1.1 200")
                        .doesNotEndWith("0\r\n\r\n");
            }
        }
    }
}
