package io.seckill.server.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.seckill.model.Json;
import io.seckill.model.client.HttpConnection;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/**
 * Takes shoppers through a sale on one thread and as many connections as wrk has. Each request needs the answer before
 * it, which wrk's scripts cannot tie to a connection. A whole journey counts as one answer: "200", or what ended it.
 */
final class Travellers {
    private static final int BUFFER_BYTES = 16 * 1024;
    private static final String LENGTH = "content-length: ";
    private static final int RESULT_WAIT_SECONDS = 10;

    private enum Step {
        CAPTCHA,
        PATH,
        BUY,
        RESULT
    }

    private final Iterator<Shopper> shoppers;
    private final Map<String, Long> outcomes = new HashMap<>();
    private final Histogram micros = new Histogram(2);

    Travellers(List<Shopper> shoppers) {
        this.shoppers = shoppers.iterator();
    }

    Wrk.Result drive(int port, int seconds) throws IOException {
        List<SocketChannel> channels = new ArrayList<>();
        try (Selector selector = Selector.open()) {
            while (channels.size() < Wrk.CONNECTIONS) {
                channels.add(SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port)));
            }
            long startedAtMillis = System.currentTimeMillis();
            long startNanos = System.nanoTime();
            long cpuBefore = cpuNanos();
            for (SocketChannel channel : channels) {
                channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
                channel.register(selector, SelectionKey.OP_READ, new Traveller(channel));
            }
            while (shoppers.hasNext() && System.nanoTime() - startNanos < TimeUnit.SECONDS.toNanos(seconds)) {
                selector.select(key -> ((Traveller) key.attachment()).read(), 100);
            }
            return new Wrk.Result(
                    startedAtMillis,
                    (double) (System.nanoTime() - startNanos) / 1e9,
                    (double) micros.getValueAtPercentile(99) / 1e3,
                    0,
                    (double) (cpuNanos() - cpuBefore) / 1e9,
                    outcomes);
        } finally {
            for (SocketChannel channel : channels) {
                channel.close();
            }
        }
    }

    private static long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    /** A rehearsal's captcha carries its answer, which stands in for reading the picture or doing the work. */
    private static String answer(String captcha) {
        String number = text(captcha, "answer");
        int pow = captcha.indexOf("\"pow\":{");
        if (pow < 0) {
            return number;
        }
        String payload =
                captcha.substring(captcha.indexOf('{', pow), captcha.indexOf('}', pow)) + ",\"number\":" + number + "}";
        return Base64.getEncoder().encodeToString(payload.getBytes(US_ASCII));
    }

    private static String text(String json, String field) {
        String value = new HttpConnection.Answer(0, json).field(field);
        if (value == null) {
            throw new BenchFailure("An answer has no " + field + ": " + json);
        }
        return value;
    }

    /** One connection, on which shoppers travel one after another. */
    private final class Traveller {
        private final SocketChannel channel;
        private final ByteBuffer received = ByteBuffer.allocate(BUFFER_BYTES);
        private Shopper shopper = shoppers.next();
        private Step step = Step.CAPTCHA;
        private long setOutNanos;

        Traveller(SocketChannel channel) throws IOException {
            this.channel = channel;
            setOut();
        }

        void read() {
            try {
                if (channel.read(received) < 0) {
                    throw new EOFException("The node closed a connection");
                }
                String reply = new String(received.array(), 0, received.position(), US_ASCII);
                int bodyAt = reply.indexOf("\r\n\r\n") + 4;
                if (bodyAt >= 4 && reply.length() - bodyAt >= contentLength(reply)) {
                    received.clear();
                    follow(reply.substring("HTTP/1.1 ".length(), "HTTP/1.1 200".length()), reply.substring(bodyAt));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private int contentLength(String reply) {
            int at = reply.indexOf(LENGTH) + LENGTH.length();
            return Integer.parseInt(reply, at, reply.indexOf('\r', at), 10);
        }

        private void follow(String status, String body) throws IOException {
            if (!status.startsWith("2")) {
                arrive(status + " " + text(body, "code") + " at " + Json.name(step));
                return;
            }
            switch (step) {
                case CAPTCHA ->
                    send(
                            Step.PATH,
                            shopper.request(
                                    "POST",
                                    "/path",
                                    "{\"captchaId\":\"" + text(body, "captchaId") + "\",\"answer\":\"" + answer(body)
                                            + "\"}"));
                case PATH -> send(Step.BUY, shopper.request("POST", "/buy/" + text(body, "path") + "?quantity=1", ""));
                case BUY -> send(Step.RESULT, shopper.awaitOrder(text(body, "orderId"), RESULT_WAIT_SECONDS));
                case RESULT -> arrive(text(body, "status").equals("held") ? "200" : text(body, "status"));
            }
        }

        private void arrive(String outcome) throws IOException {
            outcomes.merge(outcome, 1L, Long::sum);
            micros.recordValue((System.nanoTime() - setOutNanos) / 1000);
            if (shoppers.hasNext()) {
                shopper = shoppers.next();
                setOut();
            }
        }

        private void setOut() throws IOException {
            setOutNanos = System.nanoTime();
            send(Step.CAPTCHA, shopper.request("GET", "/captcha", ""));
        }

        private void send(Step next, String request) throws IOException {
            step = next;
            ByteBuffer bytes = ByteBuffer.wrap(request.getBytes(US_ASCII));
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
        }
    }
}
