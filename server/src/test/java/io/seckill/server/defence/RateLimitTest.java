package io.seckill.server.defence;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.defence.LimitScope;
import io.seckill.model.defence.NewBan;
import io.seckill.model.defence.Rate;
import io.seckill.model.defence.RouteLimit;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.web.Call;
import io.seckill.server.web.RawConnection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RateLimitTest extends Defended {
    private static final String OFFICE = "203.0.113.7";

    private final TestSale sale = node.sale(5000);
    private final String read = "/api/sales/" + sale.id();

    private static long admitted(int tries, IntFunction<Answer> call) {
        return IntStream.range(0, tries)
                .mapToObj(call)
                .filter(answer -> answer.status() != 429)
                .count();
    }

    @Test
    void everyRouteButAssetsAndThoseThatUndoALimitListsOneForAddresses() {
        List<String> limited = defence.limits().stream()
                .filter(limit -> limit.scope() == LimitScope.ADDRESS)
                .map(RouteLimit::route)
                .toList();

        assertThat(node.parts().routes().all().stream().map(Object::toString).filter(route -> !limited.contains(route)))
                .allMatch(route -> route.contains("/api/admin/limits") || route.contains("/assets/"));
        assertThat(defence.limits())
                .extracting(RouteLimit::id)
                .doesNotHaveDuplicates()
                .noneMatch(id -> id.startsWith("get-assets-"));
    }

    @Test
    void aRefusalSaysWhenToComeBack() {
        allow(READ + ".address", 1);
        Api reader = node.anonymous();
        reader.get(read).expect(200);

        Answer refused = reader.get(read).expect(ErrorCode.RATE_LIMITED);

        assertThat(Integer.parseInt(refused.header("Retry-After"))).isBetween(800, 1000);
        reader.get("/api/sales").expect(200);
    }

    @Test
    void aBotOverItsLimitSpendsNeitherItsAddressesNorTheRoutesAllowance() {
        allow(BUY + ".shopper", 3);
        allow(BUY + ".address", 10);
        allow(BUY + ".route", 15);
        Api bot = at(OFFICE, node.shopper());

        assertThat(admitted(60, i -> sale.buy(bot))).isEqualTo(3);
        assertThat(admitted(30, i -> at(OFFICE, node.anonymous()).post(sale.buyPath(bot))))
                .as("calls with no token have a bucket of their own")
                .isEqualTo(10);
        assertThat(admitted(30, i -> sale.buy(at(OFFICE, node.shopper())))).isEqualTo(7);
        assertThat(admitted(30, i -> sale.buy(node.shopper()))).isEqualTo(5);
    }

    @Test
    void aShopperWhomASharedBucketRefusesKeepsTheirOwnTokens() {
        allow(BUY + ".shopper", 2);
        allow(BUY + ".address", 1);
        Api shopper = node.shopper();
        sale.buy(at(OFFICE, node.shopper()));

        assertThat(admitted(10, i -> sale.buy(at(OFFICE, shopper)))).isZero();
        assertThat(admitted(10, i -> sale.buy(at("198.51.100." + i, shopper)))).isEqualTo(2);
    }

    @Test
    void fiveHundredShoppersBehindOneProxyGetFiveHundredBuckets() throws IOException {
        allow(READ + ".address", 1);
        try (RawConnection proxy = new RawConnection(node)) {
            for (int expected : new int[] {200, 429}) {
                for (int i = 0; i < 500; i++) {
                    proxy.call("GET " + read, "X-Forwarded-For: 192.0.2.1, 198.18." + i / 250 + "." + i % 250)
                            .expect(expected);
                }
            }
        }
    }

    @Test
    void aNeighboursFloodStopsNoSignedInReaderThoughABanByHandDoes() {
        String address = "203.0.113.77";
        set("banAfterViolations", 1);
        allow(READ + ".address", 2);
        Api shopper = at(address, node.shopper());
        Eventually.get(() -> at(address, node.anonymous()).get(read).status(), status -> status == 403);

        assertThat(admitted(5, _ -> shopper.get(read))).isEqualTo(2);
        shopper.get("/api/shop").expect(200);
        shopper.post("/api/sessions", "{}").expect(ErrorCode.BANNED);

        defence.ban(new NewBan("203.0.113.64/26", null, 600));
        Eventually.get(() -> shopper.get("/api/shop").status(), status -> status == 403);
    }

    @Test
    void anIpv6SubscriberHasOneBucket() {
        allow(READ + ".address", 2);

        assertThat(admitted(10, i -> at("2001:db8:ff:1::" + i, node.anonymous()).get(read)))
                .isEqualTo(2);
        at("2001:db8:ff:2::1", node.anonymous()).get(read).expect(200);
    }

    @Test
    void theHeaderOfAnUnlistedPeerIsIgnored() {
        allow(READ + ".address", 2);

        assertThat(admitted(40, i -> direct.anonymous().get(read))).isEqualTo(2L * Call.PROXY_FACTOR);
    }

    @Test
    void aRehearsalsShoppersEachCountAsAnAddressAndSpendNothingReal() {
        allow(BUY + ".shopper", 3);
        allow(BUY + ".address", 4);
        allow(BUY + ".route", 30);
        allow(READ + ".address", 1);
        TestSale rehearsal = rehearsal();

        assertThat(admitted(10, i -> rehearsal.buy(at(OFFICE, rehearser(rehearsal, 99)))))
                .isEqualTo(3);
        assertThat(admitted(27, i -> rehearsal.buy(at(OFFICE, rehearser(rehearsal, i + 1)))))
                .isEqualTo(27);
        assertThat(admitted(20, i -> at(OFFICE, node.anonymous()).get("/api/sales/" + rehearsal.id())))
                .isEqualTo(20);

        at(OFFICE, node.anonymous()).get(read).expect(200);
        assertThat(admitted(10, i -> sale.buy(at(OFFICE, node.shopper())))).isEqualTo(4);
    }

    @Test
    void byDefaultFiveHundredAtOneAddressAllGetRealAnswers() throws IOException {
        assertThat(browseAndBuyAtOnce(500, false)).doesNotContain(429, 403);
    }

    @Test
    void byDefaultTwoThousandStraightFromLoopbackAllGetRealAnswers() throws IOException {
        assertThat(browseAndBuyAtOnce(2000, true)).doesNotContain(429, 403);
    }

    /** Every shopper has a connection, and has sent every request before any answer is read. */
    private List<Integer> browseAndBuyAtOnce(int shoppers, boolean unlisted) throws IOException {
        catchUp();
        sale.hold(node.shopper().on(unlisted ? direct : node), 1);
        List<RawConnection> connections = new ArrayList<>();
        List<Integer> statuses = new ArrayList<>();
        try {
            for (int i = 0; i < shoppers; i++) {
                Api shopper = node.shopper();
                String from = "X-Forwarded-For: " + OFFICE;
                connections.add(new RawConnection(unlisted ? direct : node)
                        .write(RawConnection.head("GET " + read, from).repeat(3)
                                + RawConnection.head(
                                        "POST " + sale.buyPath(shopper),
                                        from,
                                        "Authorization: Bearer " + shopper.token())));
            }
            for (RawConnection connection : connections) {
                for (int i = 0; i < 4; i++) {
                    Answer answer = connection.read();
                    assertThat(answer.code()).isNotEqualTo("overloaded");
                    statuses.add(answer.status());
                }
            }
        } finally {
            for (RawConnection connection : connections) {
                connection.close();
            }
        }
        assertThat(statuses).contains(200, 202);
        return statuses;
    }

    @Test
    void aChangeReachesEveryNodeAndAResetUndoesIt() {
        RouteLimit changed = defence.setLimit(READ + ".address", new Rate(0.001, 1));
        assertThat(changed.rate()).isEqualTo(new Rate(0.001, 1));
        Eventually.holds(() -> direct.anonymous().get(read).expect(ErrorCode.RATE_LIMITED));

        assertThat(defence.resetLimit(changed.id()).rate()).isEqualTo(changed.defaultRate());
        Eventually.holds(() -> direct.anonymous().get(read).expect(200));

        node.admin()
                .send("PUT", "/api/admin/limits/" + changed.id(), new Rate(0, 1))
                .expectBadField("perSecond");
        node.admin().send("PUT", "/api/admin/limits/nothing", new Rate(1, 1)).expect(ErrorCode.NOT_FOUND);
    }

    @Test
    void aClientHasAShareOfStreamsAndGetsItBackWhenTheyEnd() throws IOException {
        set("maxWaitsPerClient", 2);

        String staff = "Authorization: Bearer " + node.admin().token();
        try (RawConnection kept = new RawConnection(node)) {
            kept.call("GET /events", staff).expect(200);
            try (RawConnection second = new RawConnection(node)) {
                second.call("GET /events", staff).expect(200);

                node.admin().get(sale.adminPath("/orders.csv")).expect(ErrorCode.RATE_LIMITED);
                Api shopper = node.shopper();
                String wait = sale.orderPath(sale.hold(shopper, 1).orderId()) + "?wait=5";
                assertThat(admitted(10, i -> shopper.get(wait))).isEqualTo(10);
            }
            for (int i = 0; i < 3; i++) {
                Eventually.holds(
                        () -> node.admin().get(sale.adminPath("/orders.csv")).expect(200));
            }
        }
    }
}
