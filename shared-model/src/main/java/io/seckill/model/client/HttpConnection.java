package io.seckill.model.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One blocking connection on which sending and receiving are separate steps. It has no thread or pool of its own, so
 * it adds next to nothing to a measured latency, and one thread can hold ten thousand.
 */
public final class HttpConnection implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 60_000;
    private static final int BUFFER_BYTES = 1_024;
    private static final Pattern LENGTH = Pattern.compile("(?i)\r\ncontent-length: *(\\d+)");

    private final Socket socket;
    private final InputStream input;

    public record Answer(int status, String body) {
        /** A text field that has no escapes. It is found without parsing, since the node shares these cores. */
        public @Nullable String field(String name) {
            int at = body.indexOf('"' + name + "\":\"");
            int from = at + name.length() + "\"\":\"".length();
            return at < 0 ? null : body.substring(from, body.indexOf('"', from));
        }
    }

    public HttpConnection(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(TIMEOUT_MILLIS);
        input = new BufferedInputStream(socket.getInputStream(), BUFFER_BYTES);
    }

    public void send(String request) throws IOException {
        socket.getOutputStream().write(request.getBytes(UTF_8));
    }

    public boolean hasAnswer() throws IOException {
        return input.available() > 0;
    }

    public Answer receive() throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            int next = input.read();
            if (next < 0) {
                throw new EOFException("The server closed the connection");
            }
            head.append((char) next);
        }
        Matcher length = LENGTH.matcher(head);
        byte[] body = input.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
        return new Answer(Integer.parseInt(head.toString().split(" ", 3)[1]), new String(body, UTF_8));
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
