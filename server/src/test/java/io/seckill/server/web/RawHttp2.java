package io.seckill.server.web;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http2.DefaultHttp2HeadersDecoder;
import io.netty.handler.codec.http2.Http2Exception;
import io.netty.handler.codec.http2.Http2Flags;
import io.netty.handler.codec.http2.Http2FrameTypes;
import io.seckill.server.fixture.Answer;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.http.HttpHeaders;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/** An HTTP/2 connection to a test's server, frame by frame. It acknowledges nothing, and widens no window. */
final class RawHttp2 implements AutoCloseable {
    private static final int MAX_FRAME_BYTES = 16_384;

    private record Frame(int type, int flags, int stream, byte[] payload, Map<String, List<String>> fields) {}

    private final SSLSocket socket;
    private final DataInputStream in;
    private final DefaultHttp2HeadersDecoder decoder = new DefaultHttp2HeadersDecoder(true);
    private final List<Frame> unclaimed = new ArrayList<>();
    private int lastStream = -1;

    RawHttp2(SSLContext client, int port) throws IOException {
        socket = (SSLSocket) client.getSocketFactory().createSocket("127.0.0.1", port);
        socket.setSoTimeout(30_000);
        socket.setTcpNoDelay(true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setApplicationProtocols(new String[] {"h2", "http/1.1"});
        socket.setSSLParameters(parameters);
        in = new DataInputStream(socket.getInputStream());
        write("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes(US_ASCII));
        assertThat(socket.getApplicationProtocol()).isEqualTo("h2");
        send(Http2FrameTypes.SETTINGS, 0, 0, new byte[0]);
    }

    void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    void send(int type, int flags, int stream, byte[] payload) throws IOException {
        write(ByteBuffer.allocate(9 + payload.length)
                .putInt((payload.length << 8) | type)
                .put((byte) flags)
                .putInt(stream)
                .put(payload)
                .array());
    }

    /** Sends a head, and gives its stream. */
    int open(int flags, String methodAndPath, String... headers) throws IOException {
        String[] words = methodAndPath.split(" ", 2);
        List<String> fields = new ArrayList<>(
                List.of(":method: " + words[0], ":scheme: https", ":authority: localhost", ":path: " + words[1]));
        fields.addAll(List.of(headers));
        ByteBuf block = Unpooled.buffer();
        for (String field : fields) {
            block.writeByte(0);
            for (String text : field.split(": ", 2)) {
                writeLiteral(block, text);
            }
        }
        byte[] bytes = ByteBufUtil.getBytes(block);
        lastStream += 2;
        for (int at = 0; at < bytes.length; at += MAX_FRAME_BYTES) {
            int end = Math.min(bytes.length, at + MAX_FRAME_BYTES);
            send(
                    at == 0 ? Http2FrameTypes.HEADERS : Http2FrameTypes.CONTINUATION,
                    (at == 0 ? flags & Http2Flags.END_STREAM : 0)
                            | (end == bytes.length ? flags & Http2Flags.END_HEADERS : 0),
                    lastStream,
                    Arrays.copyOfRange(bytes, at, end));
        }
        return lastStream;
    }

    private static void writeLiteral(ByteBuf block, String text) {
        block.writeByte(Math.min(127, text.length()));
        for (int rest = text.length() - 127; rest >= 0; rest = rest < 128 ? -1 : rest >> 7) {
            block.writeByte(rest < 128 ? rest : (rest & 127) | 128);
        }
        block.writeCharSequence(text, US_ASCII);
    }

    int ask(String methodAndPath, String... headers) throws IOException {
        return open(Http2Flags.END_HEADERS | Http2Flags.END_STREAM, methodAndPath, headers);
    }

    /** Begins a request whose body goes no further than this text. */
    int upload(String methodAndPath, String text, String... headers) throws IOException {
        int stream = open(Http2Flags.END_HEADERS, methodAndPath, headers);
        send(Http2FrameTypes.DATA, 0, stream, text.getBytes(US_ASCII));
        return stream;
    }

    void finish(int stream) throws IOException {
        send(Http2FrameTypes.DATA, Http2Flags.END_STREAM, stream, new byte[0]);
    }

    void cancel(int stream) throws IOException {
        send(Http2FrameTypes.RST_STREAM, 0, stream, new byte[] {0, 0, 0, 8});
    }

    Answer call(String methodAndPath, String... headers) throws IOException {
        return answer(ask(methodAndPath, headers));
    }

    /** Waits for the whole answer. */
    Answer answer(int stream) throws IOException {
        Frame frame = next(Http2FrameTypes.HEADERS, stream);
        Map<String, List<String>> fields = new HashMap<>(frame.fields);
        int status = Integer.parseInt(fields.remove(":status").getFirst());
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        while ((frame.flags & Http2Flags.END_STREAM) == 0) {
            frame = next(Http2FrameTypes.DATA, stream);
            body.writeBytes(frame.payload);
        }
        return new Answer(status, HttpHeaders.of(fields, (_, _) -> true), body.toByteArray());
    }

    void awaitData(int stream) throws IOException {
        next(Http2FrameTypes.DATA, stream);
    }

    /** Waits for the server to reset the stream, and gives the code. */
    long resetOf(int stream) throws IOException {
        return ByteBuffer.wrap(next(Http2FrameTypes.RST_STREAM, stream).payload).getInt();
    }

    /** Waits for the server's farewell, and gives its code. */
    long goAway() throws IOException {
        return ByteBuffer.wrap(next(Http2FrameTypes.GO_AWAY, 0).payload).getInt(4);
    }

    void awaitClose() throws SocketTimeoutException {
        try {
            next(_ -> false);
        } catch (SocketTimeoutException stillOpen) {
            throw stillOpen;
        } catch (IOException expected) {
            // Whether it ended or was reset.
        }
    }

    private Frame next(int type, int stream) throws IOException {
        return next(frame -> frame.type == type && frame.stream == stream);
    }

    private Frame next(Predicate<Frame> wanted) throws IOException {
        for (int i = 0; ; i++) {
            if (i == unclaimed.size()) {
                unclaimed.add(read());
            }
            if (wanted.test(unclaimed.get(i))) {
                return unclaimed.remove(i);
            }
        }
    }

    private Frame read() throws IOException {
        int lengthAndType = in.readInt();
        int type = lengthAndType & 0xff;
        int flags = in.readUnsignedByte();
        int stream = in.readInt();
        byte[] payload = in.readNBytes(lengthAndType >>> 8);
        Map<String, List<String>> fields = new HashMap<>();
        if (type == Http2FrameTypes.HEADERS) {
            ByteBuf block = Unpooled.wrappedBuffer(payload).skipBytes((flags & Http2Flags.PRIORITY) == 0 ? 0 : 5);
            try {
                decoder.decodeHeaders(stream, block)
                        .forEach(field -> fields.computeIfAbsent(field.getKey().toString(), _ -> new ArrayList<>())
                                .add(field.getValue().toString()));
            } catch (Http2Exception e) {
                throw new AssertionError("The server's head is not valid", e);
            }
        }
        return new Frame(type, flags, stream, payload, fields);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
