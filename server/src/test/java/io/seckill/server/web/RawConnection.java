package io.seckill.server.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.TestNode;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketException;
import java.net.http.HttpHeaders;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A connection to a test's node, for what no HTTP client would send. */
public final class RawConnection implements AutoCloseable {
    private final Socket socket;
    private final InputStream in;

    public RawConnection(TestNode node) throws IOException {
        this(new Socket(node.url().getHost(), node.url().getPort()));
    }

    public RawConnection(Socket socket) throws IOException {
        this.socket = socket;
        socket.setSoTimeout(60_000);
        in = new BufferedInputStream(socket.getInputStream());
    }

    public static String head(String methodAndPath, String... headers) {
        StringBuilder head = new StringBuilder(methodAndPath + " HTTP/1.1\r\nHost: localhost\r\n");
        for (String header : headers) {
            head.append(header).append("\r\n");
        }
        return head + "\r\n";
    }

    public RawConnection write(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(ISO_8859_1));
        return this;
    }

    public Answer call(String methodAndPath, String... headers) throws IOException {
        return write(head(methodAndPath, headers)).read();
    }

    /** The body of a chunked answer is left unread. */
    public Answer read() throws IOException {
        int status = Integer.parseInt(line().split(" ", -1)[1]);
        Map<String, List<String>> fields = new HashMap<>();
        for (String line = line(); !line.isEmpty(); line = line()) {
            String[] field = line.split(":", 2);
            fields.put(field[0], List.of(field[1].strip()));
        }
        HttpHeaders headers = HttpHeaders.of(fields, (name, value) -> true);
        return new Answer(status, headers, in.readNBytes((int)
                headers.firstValueAsLong("Content-Length").orElse(0)));
    }

    /** Waits for the server to close the connection; false if it sends something instead. */
    public boolean closedByServer() throws IOException {
        try {
            return in.read() < 0;
        } catch (SocketException reset) {
            return true;
        }
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int c = in.read(); c != '\n'; c = in.read()) {
            if (c < 0) {
                throw new EOFException("The server closed the connection");
            }
            line.append((char) c);
        }
        return line.toString().strip();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
