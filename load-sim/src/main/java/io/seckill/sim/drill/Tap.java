package io.seckill.sim.drill;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.seckill.db.local.Ports;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stands between the nodes and one service on loopback, to cut a connection at the worst moment or to copy messages. */
final class Tap implements AutoCloseable {
    private static final int AMQP_HEADER_BYTES = 8;
    private static final int AMQP_BODY_FRAME = 3;

    private final ServerSocket listener = new ServerSocket(Ports.free(), 128, InetAddress.getLoopbackAddress());
    private final int servicePort;
    private final boolean amqp;
    private final AtomicInteger cuts = new AtomicInteger();
    private volatile @Nullable Trigger trigger;
    private volatile Consumer<byte[]> onMessage = _ -> {};

    /** A connection is cut in place of an answer: the one that holds the text, or the one to a request that does. */
    record Trigger(String text, boolean inAnswer) {}

    private interface Pump {
        void run() throws IOException;
    }

    Tap(String serviceUrl) throws IOException {
        servicePort = URI.create(serviceUrl).getPort();
        amqp = serviceUrl.startsWith("amqp");
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                inBackground(() -> serve(client));
            }
        });
    }

    String around(String serviceUrl) {
        return serviceUrl.replace(":" + servicePort, ":" + listener.getLocalPort());
    }

    /** Null ends the cutting. */
    void cutAt(@Nullable Trigger next) {
        trigger = next;
    }

    private boolean triggers(byte[] bytes, boolean answer) {
        Trigger now = trigger;
        return now != null && now.inAnswer == answer && new String(bytes, ISO_8859_1).contains(now.text);
    }

    int takeCuts() {
        return cuts.getAndSet(0);
    }

    /** Sees the body of each message that a node publishes. */
    void onMessage(Consumer<byte[]> listener) {
        onMessage = listener;
    }

    private void serve(Socket client) throws IOException {
        try (client;
                Socket service = new Socket(InetAddress.getLoopbackAddress(), servicePort)) {
            client.setTcpNoDelay(true);
            service.setTcpNoDelay(true);
            AtomicBoolean doomed = new AtomicBoolean();
            inBackground(() -> {
                try (service) {
                    forwardRequests(new DataInputStream(client.getInputStream()), service.getOutputStream(), doomed);
                }
            });
            for (byte[] answer = readSome(service.getInputStream());
                    !doomed.get() && !triggers(answer, true);
                    answer = readSome(service.getInputStream())) {
                client.getOutputStream().write(answer);
            }
            cuts.incrementAndGet();
        }
    }

    private void forwardRequests(DataInputStream from, OutputStream to, AtomicBoolean doomed) throws IOException {
        if (amqp) {
            to.write(from.readNBytes(AMQP_HEADER_BYTES));
        }
        while (true) {
            byte[] request = amqp ? readFrame(from) : readSome(from);
            if (triggers(request, false)) {
                doomed.set(true);
            }
            to.write(request);
        }
    }

    private byte[] readFrame(DataInputStream from) throws IOException {
        byte type = from.readByte();
        short channel = from.readShort();
        byte[] payload = from.readNBytes(from.readInt());
        if (type == AMQP_BODY_FRAME) {
            onMessage.accept(payload);
        }
        return ByteBuffer.allocate(payload.length + AMQP_HEADER_BYTES)
                .put(type)
                .putShort(channel)
                .putInt(payload.length)
                .put(payload)
                .put(from.readByte())
                .array();
    }

    private static byte[] readSome(InputStream from) throws IOException {
        byte[] buffer = new byte[8192];
        int length = from.read(buffer);
        if (length < 0) {
            throw new EOFException();
        }
        return Arrays.copyOf(buffer, length);
    }

    private static void inBackground(Pump pump) {
        Thread.ofVirtual().name("tap").start(() -> {
            try {
                pump.run();
            } catch (IOException _) {
                // Either side going away is how every connection here ends.
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
