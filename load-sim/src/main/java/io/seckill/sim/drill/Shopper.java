package io.seckill.sim.drill;

import io.seckill.sim.harness.TokenSigner;
import io.vertx.core.json.JsonObject;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One client of the public API. Each call is one try, written into the history whatever comes of it. */
final class Shopper {
    static final long PRICE_MINOR = 100;

    private final Wire wire;
    private final History history;
    private final String token;
    private final String address;
    private final long id;
    private final Map<String, String> paths = new HashMap<>();

    Shopper(Wire wire, History history, String token, String address) {
        this.wire = wire;
        this.history = history;
        this.token = token;
        this.address = address;
        id = TokenSigner.shopperIn(token);
    }

    /** The status is 0 or 503 while the outcome is unknown. */
    Wire.Reply buy(int node, Round.Lot lot, int quantity) {
        if (!paths.containsKey(lot.id())) {
            Wire.Reply path = call(node, lot, "POST", "/path", new JsonObject());
            if (path.status() != 200) {
                return path;
            }
            paths.put(lot.id(), path.body().getString("path"));
        }
        History.Buyer buyer = new History.Buyer(id, lot.number());
        long sentMillis = System.currentTimeMillis();
        Wire.Reply reply = call(
                node,
                lot,
                "POST",
                "/buy/" + paths.get(lot.id()) + "?quantity=" + quantity + "&waitlist=" + lot.waitlist(),
                null);
        if (reply.unknown()) {
            history.unanswered.merge(buyer, 1, Integer::sum);
        } else if (reply.status() == 409) {
            history.refusals.add(new History.Refused(buyer, sentMillis, System.currentTimeMillis()));
        }
        return reply;
    }

    Wire.Reply read(int node, Round.Lot lot, String orderId, int waitSeconds) {
        return call(node, lot, "GET", "/orders/" + orderId + "?wait=" + waitSeconds, null);
    }

    Wire.Reply claim(int node, Round.Lot lot, String orderId) {
        return call(node, lot, "POST", "/orders/" + orderId + "/claim", null);
    }

    Wire.Reply cancel(int node, Round.Lot lot, String orderId) {
        return call(node, lot, "POST", "/orders/" + orderId + "/cancel", null);
    }

    private Wire.Reply call(int node, Round.Lot lot, String method, String rest, @Nullable JsonObject body) {
        Wire.Reply reply = wire.send(node, method, "/api/sales/" + lot.id() + rest, token, address, body);
        if (reply.status() / 100 == 2 && reply.body().containsKey("orderId")) {
            history.saw(reply.orderId(), new History.Buyer(id, lot.number()), reply.orderStatus());
            if (reply.body().getValue("rank") instanceof Integer rank) {
                history.sawRank(lot.number(), reply.orderId(), rank);
            }
        } else if (!reply.unknown() && reply.status() != 200 && reply.status() != 409) {

            history.surprises.put(
                    lot.number(),
                    method + " " + rest.replaceFirst("/buy/.*", "/buy") + " answered " + reply.status() + " "
                            + reply.body().getString("code"));
        }
        return reply;
    }
}
