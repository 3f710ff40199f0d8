package io.seckill.sim.bench;

import io.seckill.model.client.HttpConnection;
import io.seckill.standin.mail.Mail;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shoppers who each ask for a code, read their mail and sign in. A whole sign-in counts as one answer: "200", or what ended it. */
final class Newcomers {
    private static final Pattern CODE = Pattern.compile("\\d{6}");

    private final Map<String, String> codes = new ConcurrentHashMap<>();
    private int lastNumber;

    static String askForCode(int number) {
        return post("/api/verification-codes", number, "\"purpose\":\"sign_in\"");
    }

    private static String post(String path, int number, String fields) {
        return HttpConnection.request(
                "POST", path, null, Shopper.addressOf(number), "{\"email\":\"" + email(number) + "\"," + fields + "}");
    }

    /** Scattered over the index, as real addresses are. */
    private static String email(int number) {
        return Integer.toHexString(Integer.reverse(number)) + "@example.com";
    }

    /** The mail is here before the node answers the request for it. */
    void receive(Mail mail) {
        Matcher code = CODE.matcher(mail.subject());
        if (code.find()) {
            codes.put(mail.to(), code.group());
        }
    }

    Wrk.Result drive(int port, int seconds) throws IOException {
        return Conversations.drive(port, seconds, () -> true, Newcomer::new);
    }

    private final class Newcomer implements Conversations.Talker {
        private final Conversations.Line line;
        private int number;

        Newcomer(Conversations.Line line) {
            this.line = line;
        }

        @Override
        public void begin() throws IOException {
            number = ++lastNumber;
            line.send(askForCode(number));
        }

        @Override
        public void follow(HttpConnection.Answer answer) throws IOException {
            if (answer.status() == 202) {
                String fields = "\"codeId\":\"" + answer.field("codeId") + "\",\"code\":\""
                        + codes.remove(email(number)) + "\"";
                line.send(post("/api/sessions", number, fields));
            } else {
                line.end(answer.status() == 200 ? "200" : answer.status() + " " + answer.field("code"));
            }
        }
    }
}
