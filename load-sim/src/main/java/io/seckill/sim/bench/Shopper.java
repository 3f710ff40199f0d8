package io.seckill.sim.bench;

import io.seckill.model.client.HttpConnection;

/** A rehearsal's shopper, who writes requests as they would arrive through a trusted proxy. */
record Shopper(String saleId, String token, String path, String address) {
    /** Odd, so that multiplying by it shuffles the 2^24 addresses without repeating one. */
    private static final int SCATTER = 0x9E3779;

    /** A different address in 10.0.0.0/8 for each number, with neighbouring numbers in different networks. */
    static String addressOf(int number) {
        int host = number * SCATTER;
        return "10." + (host >>> 16 & 0xFF) + "." + (host >>> 8 & 0xFF) + "." + (host & 0xFF);
    }

    String buy() {
        return request("POST", "/buy/" + path + "?quantity=1", "");
    }

    String readSale() {
        return request("GET", "", "");
    }

    String awaitOrder(String orderId, int seconds) {
        return request("GET", "/orders/" + orderId + "?wait=" + seconds, "");
    }

    /** A request for a path below the sale, with an ASCII JSON body or an empty one. */
    String request(String method, String belowSale, String json) {
        return HttpConnection.request(method, "/api/sales/" + saleId + belowSale, token, address, json);
    }
}
