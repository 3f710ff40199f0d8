package io.seckill.server.warmup;

import io.seckill.model.Ids;
import io.seckill.model.client.HttpConnection;
import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.Pipeline;
import io.seckill.server.path.Paths;
import io.seckill.server.sale.Listing;
import io.seckill.server.token.Tokens;
import io.seckill.server.web.Caller;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The warm-up's crowd. It connects, reads, answers captchas, buys and asks for results, and it wins and sells out. */
final class Visitors {
    static final int SHOPPERS = 12_000;

    static final NewRehearsal TERMS = new NewRehearsal(3000, SHOPPERS, Pipeline.BATCHED, CaptchaKind.IMAGE, 600, 1);

    private static final int CONNECTIONS = 48;
    private static final int CALLS_PER_CONNECTION = 25;

    /** Keeps a fast machine within its ports, and each shopper within their rate limits. */
    private static final int MAX_TURNS = 400_000;

    /** Rare beside purchases, yet the first of each would have the code that they share thrown away. */
    private static final List<String> OTHER_PAGES = List.of("/health/ready", "/api/time", "/api/shop", "/sale.html");

    private static final String BROWSER = """
            Connection: keep-alive\r
            User-Agent: Seckill warm-up\r
            Accept: */*\r
            Accept-Encoding: gzip, br\r
            Accept-Language: en\r
            Sec-Fetch-Site: same-origin\r
            """;

    private final Listing sale;
    private final Tokens tokens;
    private final Paths paths;
    private final String url;
    private final @Nullable Shopper[] shoppers = new Shopper[SHOPPERS];
    private int turns;

    private record Shopper(String headers, String purchase) {}

    Visitors(Listing sale, Tokens tokens, Paths paths) {
        this.sale = sale;
        this.tokens = tokens;
        this.paths = paths;
        url = "/api/sales/" + Ids.SALE.format(sale.row().id());
    }

    void visit(int port, long untilNanos) throws IOException {
        while (turns < MAX_TURNS && System.nanoTime() - untilNanos < 0) {
            List<Visit> visits = new ArrayList<>();
            try {
                while (visits.size() < CONNECTIONS) {
                    visits.add(new Visit(new HttpConnection(port)));
                }
                for (int i = 0; i < CALLS_PER_CONNECTION && System.nanoTime() - untilNanos < 0; i++) {
                    for (Visit visit : visits) {
                        visit.ask();
                    }
                    for (Visit visit : visits) {
                        visit.hear();
                    }
                }
            } finally {
                for (Visit visit : visits) {
                    visit.connection.close();
                }
            }
        }
    }

    private Shopper shopper(int number) {
        Shopper known = shoppers[number];
        if (known == null) {
            String headers = headers(
                    number,
                    new Caller.Shopper(number + 1, Ids.next(), sale.row().id()));
            String query = number % 2 == 0 ? "?quantity=1" : "";
            known = new Shopper(headers, post("/buy/" + paths.issue(sale, number + 1) + query, headers, ""));
            shoppers[number] = known;
        }
        return known;
    }

    /**
     * The token check and the rate limits treat a real shopper otherwise than a rehearsal's. This one gets through both,
     * is refused the rehearsal, and never calls again, so no limit can be held against them.
     */
    private String outsider(int number) {
        Caller.Shopper stranger = new Caller.Shopper(Ids.next(), Ids.next(), 0);
        return post("/buy/" + paths.issue(sale, stranger.id()), headers(number, stranger), "");
    }

    /** It is only text in a header, from the range that is set aside for benchmarks. */
    static String address(int number) {
        return "198.18." + number / 256 + "." + number % 256;
    }

    /** A rehearsal's captcha carries its answer. */
    static String solution(HttpConnection.Answer captcha) {
        return "{\"captchaId\":\"" + captcha.field("captchaId") + "\",\"answer\":\"" + captcha.field("answer") + "\"}";
    }

    private String headers(int number, Caller.Shopper shopper) {
        return " HTTP/1.1\r\nHost: 127.0.0.1\r\n" + (number % 3 == 0 ? BROWSER : "") + "X-Forwarded-For: "
                + address(number) + "\r\nAuthorization: Bearer "
                + tokens.sign(shopper, sale.row().endsAt()) + "\r\n";
    }

    private String get(String belowSale, String headers) {
        return "GET " + url + belowSale + headers + "\r\n";
    }

    private String post(String belowSale, String headers, String json) {
        return "POST " + url + belowSale + headers + (json.isEmpty() ? "" : "Content-Type: application/json\r\n")
                + "Content-Length: " + json.length() + "\r\n\r\n" + json;
    }

    /** One connection. An answer that calls for a next step gets it; otherwise it is the next shopper's turn. */
    private final class Visit {
        final HttpConnection connection;
        private String headers = "";
        private @Nullable String nextStep;

        Visit(HttpConnection connection) {
            this.connection = connection;
        }

        void ask() throws IOException {
            connection.send(nextStep != null ? nextStep : firstStep(turns++));
        }

        private String firstStep(int turn) {
            if (turn % 17 == 16) {
                return outsider(turn % SHOPPERS);
            }
            Shopper shopper = shopper(turn % SHOPPERS);
            headers = shopper.headers;
            if (turn % 101 == 100) {
                return "GET " + OTHER_PAGES.get(turn % OTHER_PAGES.size()) + headers + "\r\n";
            }
            return turn % 11 == 10 ? get("", headers) : turn % 13 == 12 ? get("/captcha", headers) : shopper.purchase;
        }

        void hear() throws IOException {
            HttpConnection.Answer answer = connection.receive();
            String orderId = nextStep == null ? answer.field("orderId") : null;
            if (answer.field("captchaId") != null) {
                nextStep = post("/path", headers, solution(answer));
            } else {
                nextStep = orderId == null || turns % 4 != 0 ? null : get("/orders/" + orderId + "?wait=1", headers);
            }
        }
    }
}
