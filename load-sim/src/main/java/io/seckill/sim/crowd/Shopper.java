package io.seckill.sim.crowd;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.Problem;
import io.seckill.model.Session;
import io.seckill.model.captcha.Captcha;
import io.seckill.model.captcha.PurchasePath;
import io.seckill.model.draw.LineStatus;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.order.Purchase;
import io.seckill.model.simulation.Load;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One simulated shopper: what they know so far, and what they make of each answer. One Gatling user owns it. */
public final class Shopper {
    private static final int MAX_ATTEMPTS = 5;

    private final Crowd crowd;
    private final int number;
    private String authorization;
    private String path;
    private Map<String, String> captchaAnswer = Map.of();
    private String orderId = "";
    private @Nullable OrderStatus status;
    private @Nullable Place place;
    private boolean mustClaim;
    private long amountMinor;
    private int attempts;
    private @Nullable Outcome outcome;
    private Outcome lastOutcome = Outcome.DONE;

    private enum Outcome {
        DONE,
        REFUSED,
        REPEAT
    }

    Shopper(Crowd crowd, int number, String token, String path) {
        this.crowd = crowd;
        this.number = number;
        this.path = path;
        authorization = "Bearer " + token;
    }

    public Kind kind() {
        return Kind.of(number);
    }

    public String authorization() {
        return authorization;
    }

    public String path() {
        return path;
    }

    /** Of the right shape, and never one that was issued. */
    public String guessedPath() {
        return new StringBuilder(path).reverse().toString();
    }

    public Map<String, String> captchaAnswer() {
        return captchaAnswer;
    }

    public String orderId() {
        return orderId;
    }

    public long amountMinor() {
        return amountMinor;
    }

    public boolean signsInLate() {
        return Crowd.isAmong(number, crowd.load().signInPercent());
    }

    /** The time left until this shopper acts, for one who reacts {@code speed} times as fast as the crowd. */
    public Duration untilTurn(int speed) {
        Load load = crowd.load();
        double seconds = load.seconds() * load.arrival().timeOf((number - 1.0) / load.shoppers()) / speed;
        return Duration.ofNanos(Math.max(0, crowd.openingNanos() + (long) (seconds * 1e9) - System.nanoTime()));
    }

    /** Whether the last call gave what it was made for. */
    public boolean succeeded() {
        return lastOutcome == Outcome.DONE;
    }

    /** Whether the last call was turned away or never answered, and has attempts left. */
    public boolean mustRepeat() {
        return lastOutcome == Outcome.REPEAT && attempts < MAX_ATTEMPTS;
    }

    /** Whether there is an order whose amount and fate the shopper has yet to see. */
    public boolean awaitsResult() {
        return succeeded() && (status == OrderStatus.QUEUED || (status == OrderStatus.HELD && amountMinor == 0));
    }

    /** Whether they leave a fair start to itself once they have entered. */
    public boolean walksAway() {
        return Kind.walksAway(number, crowd.load());
    }

    public boolean waitsInLine() {
        return hasNoTurnYet() && place != null && place.isWorthWaiting();
    }

    private boolean hasNoTurnYet() {
        return status == OrderStatus.ENTERED || status == OrderStatus.WAITLISTED;
    }

    public Duration untilNextLook() {
        return requireNonNull(place).untilNextLook();
    }

    /** Whether the line has told them something that only their order can confirm. */
    public boolean mustAsk() {
        return requireNonNull(place).mustAsk();
    }

    public boolean mustClaim() {
        return mustClaim;
    }

    public boolean canPay() {
        return succeeded() && status == OrderStatus.HELD;
    }

    /** Asked once. */
    public boolean decidesToPay() {
        return canPay() && crowd.nextWinnerPays();
    }

    public void answered(Step step, int httpStatus, byte[] body, long latencyMillis) {
        try {
            if (httpStatus == 429 || httpStatus == 503) {
                crowd.meter().shed(step, latencyMillis);
                outcome = Outcome.REPEAT;
            } else if (httpStatus >= 300) {
                outcome =
                        refused(step, Json.MAPPER.readValue(body, Problem.class).code(), latencyMillis);
            } else {
                learn(step, body);
                crowd.meter().right(step, latencyMillis);
                outcome = Outcome.DONE;
            }
        } catch (IOException e) {
            crowd.meter().error(step, httpStatus + " with a body that is not Seckill's");
            outcome = Outcome.REFUSED;
        }
    }

    /** Follows every call, answered or not. */
    public void called(Step step, boolean isRepeat) {
        if (outcome == null) {
            crowd.meter().error(step, "no answer");
        }
        lastOutcome = outcome == null ? Outcome.REPEAT : outcome;
        attempts = isRepeat ? attempts + 1 : 1;
        outcome = null;
    }

    private Outcome refused(Step step, @Nullable ErrorCode code, long latencyMillis) {
        if (code == ErrorCode.SOLD_OUT) {
            crowd.meter().soldOut(step, latencyMillis);
        } else if (step == Step.GUESS && (code == ErrorCode.BAD_PATH || code == ErrorCode.BANNED)) {
            crowd.meter().right(step, latencyMillis);
        } else if (step == Step.PAY && code == ErrorCode.UNAUTHENTICATED && attempts < MAX_ATTEMPTS - 1) {
            // Our own token ran out, which is no fault of the server's. Its successor is on the way.
            return Outcome.REPEAT;
        } else {
            crowd.meter().error(step, code == null ? "an unknown error" : Json.name(code));
        }
        return Outcome.REFUSED;
    }

    private void learn(Step step, byte[] body) throws IOException {
        switch (step) {
            case SIGN_IN ->
                authorization =
                        "Bearer " + Json.MAPPER.readValue(body, Session.class).accessToken();
            case CAPTCHA -> solve(Json.MAPPER.readValue(body, Captcha.class));
            case PATH -> path = Json.MAPPER.readValue(body, PurchasePath.class).path();
            case BUY, GUESS -> bought(Json.MAPPER.readValue(body, Purchase.class));
            case RESULT -> saw(Json.MAPPER.readValue(body, Order.class));
            case LINE ->
                requireNonNull(place)
                        .saw(Json.MAPPER.readValue(body, LineStatus.class).of(crowd.saleId()));
            case PAGE, READ, CLAIM, PAY -> {}
        }
    }

    private void solve(Captcha captcha) {
        if (captcha.captchaId() != null && captcha.answer() != null) {
            captchaAnswer = Map.of("captchaId", captcha.captchaId(), "answer", captcha.answer());
        }
    }

    private void bought(Purchase purchase) {
        if (!purchase.orderId().equals(orderId)) {
            orderId = purchase.orderId();
            place = new Place(purchase);
            crowd.meter().won();
        }
        status = purchase.status();
    }

    private void saw(Order order) {
        status = order.status();
        amountMinor = order.amountMinor();
        mustClaim = status == OrderStatus.HELD && order.claimBy() != null;
        requireNonNull(place).saw(order);
        if (status == OrderStatus.HELD) {
            crowd.meter().held();
        } else if (order.missedTurn()) {
            crowd.meter().error(Step.RESULT, "the turn had passed on");
        }
    }
}
