package io.seckill.standin.payment;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.JsonObject;
import java.util.Map;

public record Answer(int status, Map<String, String> headers, Buffer body) {
    /** Ends the handling of a request with an answer. */
    public static final class Early extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final transient Answer answer;

        public Early(Answer answer) {
            super(answer.body.toString(), null, false, false);
            this.answer = answer;
        }

        public Answer answer() {
            return answer;
        }
    }

    public static Answer json(int status, JsonObject body) {
        return new Answer(status, Map.of("Content-Type", "application/json"), body.toBuffer());
    }

    public static Answer text(int status, String body) {
        return new Answer(status, Map.of("Content-Type", "text/plain; charset=utf-8"), Buffer.buffer(body));
    }

    public static Answer redirect(String url) {
        return new Answer(303, Map.of("Location", url), Buffer.buffer());
    }

    Answer withStatus(int other) {
        return new Answer(other, headers, body);
    }

    void send(HttpServerResponse response) {
        response.headers().addAll(headers);
        response.setStatusCode(status).end(body);
    }
}
