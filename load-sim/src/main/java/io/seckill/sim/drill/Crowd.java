package io.seckill.sim.drill;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.model.order.OrderStatus;
import io.seckill.sim.harness.TokenSigner;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** Shoppers who buy, pay, cancel and walk away through either node, and repeat whatever went unanswered. */
final class Crowd implements AutoCloseable {
    private static final int ACTORS = 12;
    private static final int SHOPPERS_PER_ACTOR = 12;
    private static final int STEP_MILLIS = 40;

    /** Something that an actor has yet to see through. It says whether it is done. */
    private interface Errand {
        boolean attempt(int node);
    }

    private final Stage stage;
    private final Wire wire;
    private final TokenSigner shop;
    private final History history = new History();
    private final List<Actor> actors = new ArrayList<>();
    private final Deque<Shopper> probes = new ArrayDeque<>();
    private final AtomicInteger openErrands = new AtomicInteger();
    private volatile List<Round.Lot> lots = List.of();
    private volatile String merchantToken = "";
    private int enrolled;

    Crowd(Stage stage, Random random) {
        this.stage = stage;
        wire = new Wire(stage);
        shop = new TokenSigner(
                stage.vertx(), stage.setting("SECKILL_SSO_SHARED_KEY").getBytes(UTF_8));
        for (int i = 0; i < ACTORS; i++) {
            actors.add(new Actor(new Random(random.nextLong())));
        }
    }

    History history() {
        return history;
    }

    /** With new shoppers, whose tokens will outlast the round. */
    void buyFrom(Round round) throws InterruptedException {
        merchantToken = round.staffToken();
        for (Actor actor : actors) {
            actor.shoppers = enrol(actor.shoppers.isEmpty() ? SHOPPERS_PER_ACTOR : 1, actor.shoppers, actor.own);
        }
        probes.addAll(enrol(4 * Stage.API_NODES - probes.size(), List.of(), wire));
        lots = round.lots();
    }

    /** The same shoppers go on, with other sales to choose from. */
    void turnTo(List<Round.Lot> open) {
        lots = open;
    }

    /** One more shopper, who is the caller's to move. */
    Shopper newcomer(Wire theirs) throws InterruptedException {
        return enrol(1, List.of(), theirs).getFirst();
    }

    /** Stops new purchases, and waits until every call has its answer and every order has left the queue. */
    void settle() throws InterruptedException {
        lots = List.of();
        Round.await(() -> openErrands.get() == 0, "The crowd's purchases and payments were not all answered");
    }

    /** Signs newcomers in through the shop's single sign-on, in place of as many of the oldest. */
    private List<Shopper> enrol(int count, List<Shopper> present, Wire theirs) throws InterruptedException {
        List<Shopper> next = new ArrayList<>(present.subList(Math.min(count, present.size()), present.size()));
        for (int i = 0; i < count; i++) {
            String address = "2001:db8:" + Integer.toHexString(++enrolled) + "::1";
            String subject = "shopper-" + enrolled;
            Round.await(
                    () -> {
                        // A try whose answer was lost has spent its token.
                        JsonObject request = JsonObject.of("token", shopToken(subject));
                        Wire.Reply session = wire.send(0, "POST", "/api/sessions/sso", null, address, request);
                        return session.status() == 200
                                && next.add(new Shopper(
                                        theirs, history, session.body().getString("accessToken"), address));
                    },
                    "A shopper could not sign in");
        }
        return next;
    }

    private String shopToken(String subject) {
        JsonObject claims = JsonObject.of(
                "iss",
                Stage.SSO_PARTY,
                "aud",
                Stage.SSO_PARTY,
                "sub",
                subject,
                "jti",
                UUID.randomUUID().toString(),
                "exp",
                Instant.now().plusSeconds(240).getEpochSecond());
        return shop.sign(claims);
    }

    void sellThroughEveryNode(Round.Lot lot) throws InterruptedException {
        for (int index = 0; index < Stage.API_NODES; index++) {
            int node = index;
            Shopper probe = probes.remove();
            Round.await(
                    () -> {
                        Wire.Reply bought = probe.buy(node, lot, 1);
                        return bought.status() / 100 == 2
                                && "held"
                                        .equals(probe.read(node, lot, bought.orderId(), 1)
                                                .body()
                                                .getValue("status"));
                    },
                    "Node " + node + " was not selling again");
        }
    }

    @Override
    public void close() {
        actors.forEach(actor -> actor.thread.interrupt());
        wire.close();
    }

    /** One thread, so that each of its shoppers makes one call at a time. */
    private final class Actor {
        private final Random random;
        private final Deque<Errand> errands = new ArrayDeque<>();
        private final Wire own = new Wire(stage);
        private final Thread thread;
        private volatile List<Shopper> shoppers = List.of();

        Actor(Random random) {
            this.random = random;
            thread = Thread.ofPlatform().name("drill-shopper").daemon().start(this::act);
        }

        private void act() {
            try (own) {
                while (true) {
                    Thread.sleep(STEP_MILLIS);
                    step();
                }
            } catch (InterruptedException _) {
                // The crowd has gone home.
            }
        }

        private void step() {
            List<Round.Lot> open = lots;
            if (!open.isEmpty() && (errands.isEmpty() || random.nextInt(3) == 0)) {
                Shopper shopper = shoppers.get(random.nextInt(shoppers.size()));
                Round.Lot lot = open.get(random.nextInt(open.size()));
                int quantity = 1 + random.nextInt(Round.MAX_QUANTITY);
                openErrands.incrementAndGet();
                errands.addFirst(node -> buy(node, shopper, lot, quantity));
            }
            for (int turns = open.isEmpty() ? errands.size() : Math.min(1, errands.size()); turns > 0; turns--) {
                Errand errand = errands.removeFirst();
                if (errand.attempt(random.nextInt(Stage.API_NODES))) {
                    openErrands.decrementAndGet();
                } else {
                    errands.addLast(errand);
                }
            }
        }

        private void later(Errand errand) {
            openErrands.incrementAndGet();
            errands.addLast(errand);
        }

        private boolean buy(int node, Shopper shopper, Round.Lot lot, int quantity) {
            Wire.Reply reply = shopper.buy(node, lot, quantity);
            if (reply.status() / 100 == 2) {
                later(next -> follow(next, shopper, lot, reply.orderId()));
            }
            return !reply.unknown();
        }

        private boolean follow(int node, Shopper shopper, Round.Lot lot, String orderId) {
            Wire.Reply reply = shopper.read(node, lot, orderId, 0);
            if (reply.status() != 200) {
                return !reply.unknown();
            }
            if (reply.orderStatus() != OrderStatus.REJECTED && reply.body().getValue("createdAt") == null) {
                return false;
            }
            int choice = random.nextInt(10);
            if (choice < 2 && reply.orderStatus() != OrderStatus.REJECTED) {
                // Whatever the order's status, as a checkout that is late would.
                JsonObject payment = JsonObject.of(
                        "reference",
                        UUID.randomUUID().toString(),
                        "amountMinor",
                        reply.body().getLong("amountMinor"));
                later(next -> pay(next, lot, orderId, payment));
            }
            if (choice >= 1 && choice < 7) {
                later(next -> !shopper.cancel(next, lot, orderId).unknown());
            }
            return true;
        }

        private boolean pay(int node, Round.Lot lot, String orderId, JsonObject payment) {
            Wire.Reply reply = own.send(
                    node,
                    "POST",
                    "/api/admin/orders/" + orderId + "/payments",
                    merchantToken,
                    Stage.OWN_ADDRESS,
                    payment);
            if (reply.status() == 200) {
                history.receipts.put(
                        payment.getString("reference"),
                        new History.Receipt(
                                lot.number(),
                                orderId,
                                "paid".equals(reply.body().getString("outcome"))));
            } else if (!reply.unknown()) {
                history.surprises.put(
                        lot.number(),
                        "A payment answered " + reply.status() + " "
                                + reply.body().getString("code"));
            }
            return !reply.unknown();
        }
    }
}
