package io.seckill.sim.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.seckill.model.Json;
import io.seckill.model.client.HttpConnection;
import io.seckill.sim.harness.HarnessFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.Selector;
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
        List<HttpConnection> connections = new ArrayList<>();
        try (Selector selector = Selector.open()) {
            while (connections.size() < Wrk.CONNECTIONS) {
                connections.add(new HttpConnection(port));
            }
            long startedAtMillis = System.currentTimeMillis();
            long startNanos = System.nanoTime();
            long cpuBefore = cpuNanos();
            for (HttpConnection connection : connections) {
                connection.watch(selector, new Traveller(connection));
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
            for (HttpConnection connection : connections) {
                connection.close();
            }
        }
    }

    private static long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    /** A rehearsal's captcha carries its answer, which stands in for reading the picture or doing the work. */
    static String solution(String captcha) {
        return "{\"captchaId\":\"" + text(captcha, "captchaId") + "\",\"answer\":\"" + answer(captcha) + "\"}";
    }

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
            throw new HarnessFailure("An answer has no " + field + ": " + json);
        }
        return value;
    }

    /** One connection, on which shoppers travel one after another. */
    private final class Traveller {
        private final HttpConnection connection;
        private Shopper shopper = shoppers.next();
        private Step step = Step.CAPTCHA;
        private long setOutNanos;

        Traveller(HttpConnection connection) throws IOException {
            this.connection = connection;
            setOut();
        }

        void read() {
            try {
                HttpConnection.Answer answer = connection.poll();
                if (answer != null) {
                    follow(answer.status(), answer.body());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private void follow(int status, String body) throws IOException {
            if (status / 100 != 2) {
                arrive(status + " " + text(body, "code") + " at " + Json.name(step));
                return;
            }
            switch (step) {
                case CAPTCHA -> send(Step.PATH, shopper.request("POST", "/path", solution(body)));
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
            connection.send(request);
        }
    }
}
