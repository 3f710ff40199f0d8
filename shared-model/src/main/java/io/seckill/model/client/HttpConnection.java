package io.seckill.model.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One loopback connection on which sending and receiving are separate steps, for load that shares its cores with the
 * node. It has no thread, pool or buffer of its own, so it adds next to nothing to a measured latency, and one thread
 * can hold ten thousand. It repeats nothing, and reads only answers that state their length.
 */
public final class HttpConnection implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final String LENGTH = "\r\ncontent-length:";
    private static final String END_OF_HEAD = "\r\n\r\n";
    private static final ThreadLocal<byte[]> BUFFER = ThreadLocal.withInitial(() -> new byte[16 * 1024]);

    private final SocketChannel channel = SocketChannel.open();

    /** A character for each byte that has come and is part of no answer yet. */
    private String unread = "";

    public record Answer(int status, String body) {
        /** A text field that has no escapes. It is found without parsing, since the node shares these cores. */
        public @Nullable String field(String name) {
            int at = body.indexOf('"' + name + "\":\"");
            int from = at + name.length() + "\"\":\"".length();
            return at < 0 ? null : body.substring(from, body.indexOf('"', from));
        }
    }

    public HttpConnection(int port) throws IOException {
        this(port, PATIENCE);
    }

    /** {@code patience} limits connecting, and each silence in {@link #receive}. */
    public HttpConnection(int port, Duration patience) throws IOException {
        try {
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            channel.socket().setSoTimeout((int) patience.toMillis());
            channel.socket()
                    .connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), (int) patience.toMillis());
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** A request as it would arrive through a proxy from {@code address}, with an ASCII JSON body or an empty one. */
    public static String request(String method, String path, @Nullable String token, String address, String json) {
        return method + " " + path + " HTTP/1.1\r\nHost: 127.0.0.1\r\n"
                + (token == null ? "" : "Authorization: Bearer " + token + "\r\n")
                + "X-Forwarded-For: " + address + "\r\n"
                + (json.isEmpty() ? "" : "Content-Type: application/json\r\n")
                + (method.equals("GET") ? "" : "Content-Length: " + json.length() + "\r\n")
                + "\r\n" + json;
    }

    public void send(String request) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(request.getBytes(UTF_8));
        while (bytes.hasRemaining()) {
            channel.write(bytes);
        }
    }

    public boolean hasAnswer() throws IOException {
        return !unread.isEmpty() || channel.socket().getInputStream().available() > 0;
    }

    /** Waits for the next answer. */
    public Answer receive() throws IOException {
        Answer answer = take();
        while (answer == null) {
            keep(channel.socket().getInputStream().read(BUFFER.get()));
            answer = take();
        }
        return answer;
    }

    /** From now on the selector tells when to {@link #poll}, which takes the place of {@link #receive}. */
    public void watch(Selector selector, Object attachment) throws IOException {
        channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, attachment);
    }

    /** Reads what has come, and gives null unless that completes an answer. */
    public @Nullable Answer poll() throws IOException {
        keep(channel.read(ByteBuffer.wrap(BUFFER.get())));
        return take();
    }

    private void keep(int count) throws EOFException {
        if (count < 0) {
            throw new EOFException("The server closed the connection");
        }
        unread = unread.concat(new String(BUFFER.get(), 0, count, ISO_8859_1));
    }

    private @Nullable Answer take() {
        int bodyAt = unread.indexOf(END_OF_HEAD) + END_OF_HEAD.length();
        if (bodyAt < END_OF_HEAD.length()) {
            return null;
        }
        int end = bodyAt + contentLength(unread.substring(0, bodyAt).toLowerCase(Locale.ROOT));
        if (unread.length() < end) {
            return null;
        }
        Answer answer = new Answer(
                Integer.parseInt(unread, "HTTP/1.1 ".length(), "HTTP/1.1 200".length(), 10),
                new String(unread.substring(bodyAt, end).getBytes(ISO_8859_1), UTF_8));
        unread = unread.substring(end);
        return answer;
    }

    private static int contentLength(String head) {
        int at = head.indexOf(LENGTH) + LENGTH.length();
        return at < LENGTH.length()
                ? 0
                : Integer.parseInt(head.substring(at, head.indexOf('\r', at)).strip());
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
