package io.seckill.sim.drill;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import io.seckill.model.order.OrderStatus;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.standin.mail.Mail;
import io.seckill.standin.payment.StandIn;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A shopper who signs in by mail, buys one unit, and goes to the provider with it. Each call is repeated until it is answered. */
final class Payer {
    private static final Pattern CODE = Pattern.compile("\\d{6}");
    private static final int EXPIRY_SPREAD_MILLIS = 600;

    enum Plan {
        PAY,
        /** Asks for a way to pay twice, and tries both. */
        PAY_IN_TWO_TABS,
        PAY_AT_EXPIRY,
        PAY_WHILE_CANCELLING,
        /** Staff refund the order once it is paid. */
        PAY_AND_RETURN,
        WALK_AWAY
    }

    private final Round round;
    private final Wire wire;
    private final Random random;
    private final String email;
    private final String address;
    private @Nullable String token;
    private volatile @Nullable String orderId;

    private volatile boolean returned;
    private final List<String> pages = new CopyOnWriteArrayList<>();

    Payer(Round round, int number, Random random) throws InterruptedException {
        this.round = round;
        this.random = random;
        wire = new Wire(round.stage());
        email = "payer-" + number + "@example.com";
        address = "2001:db8:ffff:" + Integer.toHexString(number) + "::1";
        String codeId = expect("POST", "/api/verification-codes", JsonObject.of("email", email, "purpose", "sign_in"))
                .getString("codeId");
        Round.await(() -> !mail().isEmpty(), "No code arrived");
        String code = CODE.matcher(mail().getLast().subject())
                .results()
                .findFirst()
                .orElseThrow()
                .group();
        token = expect("POST", "/api/sessions", JsonObject.of("email", email, "codeId", codeId, "code", code))
                .getString("accessToken");
    }

    void follow(Plan plan, Duration delay) throws InterruptedException {
        try (wire) {
            Thread.sleep(delay);
            String sale = "/api/sales/" + round.payersLot().id();
            String path = expect("POST", sale + "/path", new JsonObject()).getString("path");
            String id = expect("POST", sale + "/buy/" + path, null).getString("orderId");
            orderId = id;
            String order = sale + "/orders/" + id;
            if (untilStatus(order, status -> status != OrderStatus.QUEUED) == OrderStatus.HELD) {
                pay(plan, order);
            }
        }
    }

    private void pay(Plan plan, String order) throws InterruptedException {
        String url = wayToPay(order);
        if (url == null) {
            return;
        }

        StandIn provider = round.stage().outside().provider();
        switch (plan) {
            case PAY -> provider.pay(url);
            case PAY_IN_TWO_TABS -> {
                String second = wayToPay(order);
                provider.pay(url);
                provider.pay(requireNonNullElse(second, url));
            }
            case PAY_AT_EXPIRY -> {
                Instant due = requireNonNullElseGet(expect("GET", order, null).getInstant("expiresAt"), Instant::now);
                Thread.sleep(Duration.between(Instant.now(), due)
                        .plusMillis(random.nextInt(EXPIRY_SPREAD_MILLIS) - EXPIRY_SPREAD_MILLIS / 3));
                provider.pay(url);
            }
            case PAY_WHILE_CANCELLING -> {
                round.stage().vertx().setTimer(1 + random.nextInt(100), _ -> provider.pay(url));
                call("POST", order + "/cancel", token, null);
            }
            case PAY_AND_RETURN -> {
                if (provider.pay(url) && untilStatus(order, status -> status != OrderStatus.HELD) == OrderStatus.PAID) {
                    refund();
                }
            }
            case WALK_AWAY -> {}
        }
    }

    private void refund() throws InterruptedException {
        String staff = round.staffToken();
        JsonObject payment = accepted(call("GET", "/api/admin/orders/" + orderId, staff, null), "An order")
                .getJsonArray("payments")
                .getJsonObject(0);
        String refunds = "/api/admin/payments/" + payment.getString("id") + "/refunds";
        returned = call("POST", refunds, staff, JsonObject.of("amountMinor", Shopper.PRICE_MINOR, "restock", true))
                                .status()
                        / 100
                == 2;
    }

    /** Long after the hold has ended, from a tab that was left open. */
    void payLate() {
        pages.forEach(round.stage().outside().provider()::pay);
    }

    /** Null if the hold has ended meanwhile, or the provider would not start. */
    private @Nullable String wayToPay(String order) throws InterruptedException {
        Wire.Reply reply = call("POST", order + "/payments", token, JsonObject.of("provider", "stripe"));
        if (reply.status() == 409 || reply.status() == 502) {
            return null;
        }
        pages.add(accepted(reply, "A payment").getString("url"));
        return pages.getLast();
    }

    private OrderStatus untilStatus(String order, Predicate<OrderStatus> wanted) throws InterruptedException {
        return answered("GET", order, token, null, reply -> reply.status() == 200 && wanted.test(reply.orderStatus()))
                .orderStatus();
    }

    private JsonObject expect(String method, String path, @Nullable JsonObject body) throws InterruptedException {
        return accepted(call(method, path, token, body), method + " " + path);
    }

    private static JsonObject accepted(Wire.Reply reply, String what) {
        if (reply.status() / 100 != 2) {
            throw new HarnessFailure(what + " answered " + reply.status() + " " + reply.body());
        }
        return reply.body();
    }

    private Wire.Reply call(String method, String path, @Nullable String as, @Nullable JsonObject body)
            throws InterruptedException {
        return answered(method, path, as, body, reply -> !reply.unknown());
    }

    private Wire.Reply answered(
            String method, String path, @Nullable String as, @Nullable JsonObject body, Predicate<Wire.Reply> enough)
            throws InterruptedException {
        long deadline = System.nanoTime() + Round.PATIENCE.toNanos();
        while (true) {
            Wire.Reply reply = wire.send(random.nextInt(Stage.API_NODES), method, path, as, address, body);
            if (enough.test(reply)) {
                return reply;
            }
            if (System.nanoTime() - deadline > 0) {
                throw new HarnessFailure(method + " " + path + " still answers " + reply);
            }
            Thread.sleep(400);
        }
    }

    @Nullable
    String orderId() {
        return orderId;
    }

    /** Whether staff were told that their refund was accepted. */
    boolean returned() {
        return returned;
    }

    List<Mail> mail() {
        return round.stage().outside().mailOf(email);
    }
}
