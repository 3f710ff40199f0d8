package io.seckill.sim.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import io.seckill.model.Json;
import io.seckill.model.client.HttpConnection;
import io.seckill.sim.harness.HarnessFailure;
import java.io.IOException;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes shoppers through a sale. A whole journey counts as one answer: "200", or what ended it. */
final class Travellers {
    private static final int RESULT_WAIT_SECONDS = 10;

    private enum Step {
        CAPTCHA,
        PATH,
        BUY,
        RESULT
    }

    private final Iterator<Shopper> shoppers;

    Travellers(List<Shopper> shoppers) {
        this.shoppers = shoppers.iterator();
    }

    Wrk.Result drive(int port, int seconds) throws IOException {
        return Conversations.drive(port, seconds, shoppers::hasNext, Traveller::new);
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
    private final class Traveller implements Conversations.Talker {
        private final Conversations.Line line;
        private @Nullable Shopper travelling;
        private Step step = Step.CAPTCHA;

        Traveller(Conversations.Line line) {
            this.line = line;
        }

        @Override
        public void begin() throws IOException {
            travelling = shoppers.next();
            send(Step.CAPTCHA, travelling.request("GET", "/captcha", ""));
        }

        @Override
        public void follow(HttpConnection.Answer answer) throws IOException {
            Shopper shopper = requireNonNull(travelling);
            int status = answer.status();
            String body = answer.body();
            if (status / 100 != 2) {
                line.end(status + " " + text(body, "code") + " at " + Json.name(step));
                return;
            }
            switch (step) {
                case CAPTCHA -> send(Step.PATH, shopper.request("POST", "/path", solution(body)));
                case PATH -> send(Step.BUY, shopper.request("POST", "/buy/" + text(body, "path") + "?quantity=1", ""));
                case BUY -> send(Step.RESULT, shopper.awaitOrder(text(body, "orderId"), RESULT_WAIT_SECONDS));
                case RESULT -> line.end(text(body, "status").equals("held") ? "200" : text(body, "status"));
            }
        }

        private void send(Step next, String request) throws IOException {
            step = next;
            line.send(request);
        }
    }
}
