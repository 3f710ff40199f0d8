package io.seckill.model.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.model.client.HttpConnection.Answer;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.channels.Selector;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class HttpConnectionTest {
    private static final String TEA = "HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\n茶";

    @AutoClose
    private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());

    HttpConnectionTest() throws IOException {}

    @Test
    void answersThatComeTogetherAreReadInTurnUntilTheEnd() throws IOException {
        try (HttpConnection connection = new HttpConnection(listener.getLocalPort())) {
            try (Socket server = listener.accept()) {
                assertThat(connection.hasAnswer()).isFalse();
                server.getOutputStream().write((TEA + "HTTP/1.1 204 No Content\r\n\r\n").getBytes(UTF_8));
            }

            assertThat(connection.receive()).isEqualTo(new Answer(200, "茶"));
            assertThat(connection.hasAnswer()).isTrue();
            assertThat(connection.receive()).isEqualTo(new Answer(204, ""));
            assertThatThrownBy(connection::receive).isInstanceOf(EOFException.class);
        }
    }

    @Test
    void anAnswerThatComesByteByByteIsWholeOnlyWithItsLast() throws IOException {
        try (Selector selector = Selector.open();
                HttpConnection connection = new HttpConnection(listener.getLocalPort());
                Socket server = listener.accept()) {
            server.setTcpNoDelay(true);
            connection.watch(selector, connection);
            byte[] bytes = TEA.getBytes(UTF_8);
            for (int i = 0; i < bytes.length; i++) {
                server.getOutputStream().write(bytes[i]);
                selector.select(_ -> {});

                assertThat(connection.poll()).isEqualTo(i < bytes.length - 1 ? null : new Answer(200, "茶"));
            }
        }
    }

    @Test
    void aSilentServerIsGivenUpOn() throws IOException {
        try (HttpConnection connection = new HttpConnection(listener.getLocalPort(), Duration.ofMillis(200))) {
            assertThatThrownBy(connection::receive).isInstanceOf(SocketTimeoutException.class);
        }
    }
}
