package io.seckill.sim.scenario;

import static io.gatling.javaapi.core.CoreDsl.ByteArrayBody;
import static io.gatling.javaapi.core.CoreDsl.asLongAs;
import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.constantConcurrentUsers;
import static io.gatling.javaapi.core.CoreDsl.doIf;
import static io.gatling.javaapi.core.CoreDsl.exec;
import static io.gatling.javaapi.core.CoreDsl.pause;
import static io.gatling.javaapi.core.CoreDsl.repeat;
import static io.gatling.javaapi.http.HttpDsl.http;
import static io.gatling.javaapi.http.HttpDsl.status;
import static java.util.Objects.requireNonNull;

import io.gatling.javaapi.core.ChainBuilder;
import io.gatling.javaapi.core.PopulationBuilder;
import io.gatling.javaapi.core.ScenarioBuilder;
import io.gatling.javaapi.core.Session;
import io.gatling.javaapi.http.HttpRequestActionBuilder;
import io.seckill.model.Json;
import io.seckill.model.account.RehearsalSignIn;
import io.seckill.model.payment.NewPayment;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.CaptchaKind;
import io.seckill.model.simulation.Arrival;
import io.seckill.sim.crowd.Crowd;
import io.seckill.sim.crowd.Shopper;
import io.seckill.sim.crowd.Step;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** What shoppers do, as Gatling chains for the scenarios to put together. */
public final class Steps {
    private static final String SHOPPER = "shopper";
    private static final Duration REPEAT_AFTER = Duration.ofSeconds(1);
    /** That of a rehearsal. */
    private static final Duration LONGEST_RUN = Duration.ofHours(12);

    private static final int MAX_RESULT_WAITS = 6;
    private static final List<Integer> RIGHT = List.of(200, 202, 409);
    private static final List<Integer> RIGHT_FOR_A_GUESS = List.of(403, 404);

    private final Crowd crowd;
    private final String sale;

    Steps(Crowd crowd) {
        this.crowd = crowd;
        sale = "/api/sales/" + crowd.saleId();
    }

    /** Reads something of the shopper whom a Gatling user stands for. */
    public static <T> Function<Session, T> shopper(Function<Shopper, T> question) {
        return session -> question.apply(shopper(session));
    }

    private static Shopper shopper(Session session) {
        return requireNonNull(session.get(SHOPPER));
    }

    /** Makes the user the next of the rehearsal's shoppers. */
    public ChainBuilder becomeShopper() {
        return exec(this::nextShopper);
    }

    /**
     * Has so many shoppers at a time do {@code visit}. Over HTTPS each is a Gatling user, and so brings a connection and
     * a full handshake. Otherwise a user and its connection serve one shopper after another.
     */
    public PopulationBuilder takeTurns(ScenarioBuilder scenario, ChainBuilder visit) {
        ChainBuilder turn =
                crowd.load().arrival() == Arrival.AT_ONCE ? visit : awaitTurn(1).exec(visit);
        ScenarioBuilder arrival = scenario.exec(becomeShopper());
        if (!crowd.assignment().overHttps()) {
            return arrival.asLongAs(session -> session.contains(SHOPPER))
                    .on(turn, becomeShopper())
                    .injectOpen(atOnceUsers(crowd.connections()));
        }
        // Gatling replaces users for a time and not up to a number, so spare ones wait and the last shopper ends the
        // run.
        return arrival.doIf(session -> session.contains(SHOPPER))
                .then(turn, exec(session -> {
                    crowd.oneLeaves();
                    return session;
                }))
                .stopLoadGeneratorIf("every shopper has been served", _ -> crowd.allHaveLeft())
                .doIf(session -> !session.contains(SHOPPER))
                .then(pause(LONGEST_RUN))
                .injectClosed(constantConcurrentUsers(crowd.connections()).during(LONGEST_RUN));
    }

    public ChainBuilder eachRound(ChainBuilder call) {
        return repeat(crowd.load().rounds()).on(call);
    }

    private Session nextShopper(Session session) {
        Shopper next = crowd.next();
        return next == null ? session.remove(SHOPPER) : session.set(SHOPPER, next);
    }

    /** Waits for the shopper's moment after the opening, which comes {@code speed} times as soon as a person's. */
    public ChainBuilder awaitTurn(int speed) {
        return doIf(shopper(one -> !one.untilTurn(speed).isZero())).then(pause(shopper(one -> one.untilTurn(speed))));
    }

    public ChainBuilder loadPage() {
        return call(Step.PAGE, beforeOpening(http(Step.PAGE.title()).get(sale)));
    }

    public ChainBuilder signIn() {
        HttpRequestActionBuilder request = http(Step.SIGN_IN.title()).post(sale + "/rehearsal-sessions");
        return call(Step.SIGN_IN, beforeOpening(json(request, one -> new RehearsalSignIn(crowd.saleId()))));
    }

    private HttpRequestActionBuilder beforeOpening(HttpRequestActionBuilder request) {
        return crowd.assignment().keepsConnections() ? request : request.header("Connection", "close");
    }

    public ChainBuilder readSale() {
        return call(Step.READ, http(Step.READ.title()).get(sale));
    }

    /** Solves the captcha, if the sale has one, and asks for a purchase path. */
    public ChainBuilder getPath() {
        ChainBuilder path = call(Step.PATH, json(http(Step.PATH.title()).post(sale + "/path"), Shopper::captchaAnswer));
        return crowd.load().captcha() == CaptchaKind.NONE
                ? path
                : call(Step.CAPTCHA, http(Step.CAPTCHA.title()).get(sale + "/captcha"))
                        .doIf(shopper(Shopper::succeeded))
                        .then(path);
    }

    public ChainBuilder buy() {
        return call(Step.BUY, buyRequest(Step.BUY, Shopper::path));
    }

    /** A buy call that is not repeated when it is turned away. */
    public ChainBuilder click() {
        return once(Step.BUY, buyRequest(Step.BUY, Shopper::path), false);
    }

    public ChainBuilder guess() {
        return once(Step.GUESS, buyRequest(Step.GUESS, Shopper::guessedPath), false);
    }

    private HttpRequestActionBuilder buyRequest(Step step, Function<Shopper, String> path) {
        return http(step.title()).post(shopper(one -> sale + "/buy/" + path.apply(one)));
    }

    private ChainBuilder readOrder() {
        return call(
                Step.RESULT,
                http(Step.RESULT.title()).get(shopper(one -> sale + "/orders/" + one.orderId() + "?wait=10")));
    }

    public ChainBuilder awaitResult() {
        return asLongAs(
                        session -> shopper(session).awaitsResult() && session.getInt("waits") < MAX_RESULT_WAITS,
                        "waits")
                .on(readOrder());
    }

    public boolean isFairStart() {
        return crowd.assignment().allocation() == Allocation.FAIR_START;
    }

    /** After entering a fair start: reads the public line, asks once that says so, claims, and goes on to checkout. */
    public ChainBuilder followLine(ChainBuilder checkout) {
        HttpRequestActionBuilder claim =
                http(Step.CLAIM.title()).post(shopper(one -> sale + "/orders/" + one.orderId() + "/claim"));
        return doIf(shopper(one -> !one.walksAway()))
                .then(
                        asLongAs(shopper(Shopper::waitsInLine))
                                .on(
                                        pause(shopper(Shopper::untilNextLook)),
                                        call(Step.LINE, http(Step.LINE.title()).get(sale + "/line")),
                                        doIf(shopper(Shopper::mustAsk)).then(readOrder())),
                        awaitResult(),
                        doIf(shopper(Shopper::mustClaim)).then(call(Step.CLAIM, claim)),
                        checkout);
    }

    /** Reports the payment as the shop's checkout would. */
    public ChainBuilder payIf(Function<Shopper, Boolean> willing) {
        HttpRequestActionBuilder request = http(Step.PAY.title())
                .post(shopper(one -> crowd.assignment().server() + "/api/admin/orders/" + one.orderId() + "/payments"));
        return doIf(shopper(willing))
                .then(call(
                        Step.PAY, json(request, one -> new NewPayment(one.orderId(), one.amountMinor(), 0, 0, null))));
    }

    /** Captcha, path, buy, the result, and the payment. */
    public ChainBuilder journey() {
        ChainBuilder pay = payIf(Shopper::decidesToPay);
        return getPath()
                .doIf(shopper(Shopper::succeeded))
                .then(buy(), isFairStart() ? followLine(pay) : awaitResult().exec(pay));
    }

    private static HttpRequestActionBuilder json(HttpRequestActionBuilder request, Function<Shopper, Object> body) {
        return request.header("Content-Type", "application/json")
                .body(ByteArrayBody(shopper(one -> Json.bytes(body.apply(one)))));
    }

    /** A 429, a 503 or no answer means "try again", so the shopper does, a few times. */
    private ChainBuilder call(Step step, HttpRequestActionBuilder request) {
        return once(step, request, false)
                .doIf(shopper(Shopper::mustRepeat))
                .then(asLongAs(shopper(Shopper::mustRepeat)).on(pause(REPEAT_AFTER), once(step, request, true)));
    }

    private ChainBuilder once(Step step, HttpRequestActionBuilder request, boolean isRepeat) {
        HttpRequestActionBuilder signed = switch (step) {
            case LINE -> request;
            case PAY -> request.header("Authorization", _ -> "Bearer " + crowd.adminToken());
            default -> request.header("Authorization", shopper(Shopper::authorization));
        };
        return exec(signed.transformResponse((response, session) -> {
                            shopper(session)
                                    .answered(
                                            step,
                                            response.status().code(),
                                            response.body().bytes(),
                                            response.endTimestamp() - response.startTimestamp());
                            return response;
                        })
                        .check(status().in(step == Step.GUESS ? RIGHT_FOR_A_GUESS : RIGHT)))
                .exec(session -> {
                    shopper(session).called(step, isRepeat);
                    return session;
                });
    }
}
