package io.seckill.sim.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.report.Export;
import io.seckill.model.report.OrderBatch;
import io.seckill.sim.harness.HarnessFailure;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The part of the {@link Tour} in which staff find orders and act on many at once. */
final class OrdersOut {

    /** A usual drop, and ten times that as far as one batch may go. */
    private static final List<Integer> BATCHES = List.of(100, 1000);

    /** The orders of one reseller. */
    private static final int GROUP = 50;

    private final TimedClient client;

    OrdersOut(TimedClient client) {
        this.client = client;
    }

    void find(FilledShop shop, long bigSaleId) {
        client.set("lastName", "Last" + shop.shoppers / 20);
        client.set("phoneEnd", shop.phone(shop.shoppers / 2).substring(7));
        client.set("bankReference", bigSaleId + "-6");
        client.set("tracking", "T" + shop.number("SELECT MIN(sale_id) FROM parcels") + "-11");
        client.set("article", Ids.ARTICLE.format(Ids.PRODUCT.parse(client.fill("{product}"))));
        for (String words : List.of(
                "{paid}",
                "{known}",
                "{phoneEnd}",
                "{known}@example.com",
                "First12",
                "{lastName}",
                "{bankReference}",
                "{tracking}")) {
            if (client.call("GET /api/admin/orders?q=" + words)
                    .json
                    .path("items")
                    .isEmpty()) {
                throw new HarnessFailure("The search for " + client.fill(words) + " found nothing.");
            }
        }
        client.get(
                "/api/admin/orders?q=nobody",
                "/api/admin/orders?q=First12&status=paid",
                "/api/admin/orders?articleId={article}",
                "/api/admin/orders?toShip=true",
                "/api/admin/orders?toShip=true&campaignId={campaign}");
        client.get(
                "/api/admin/sales/{big}/buyer-groups", "/api/admin/shoppers/{buyer}", "/api/admin/shopper?q={known}");
        client.call("PUT /api/admin/shoppers/{buyer}/note", "{'text':'{unique}'}");
        client.get(
                "/api/admin/accounts",
                "/api/admin/accounts.csv",
                "/api/admin/sales/{big}/goods",
                "/api/admin/campaigns/{campaign}/goods");
        client.get("/api/admin/articles/{article}/goods", "/api/admin/articles/{article}/statement");
        for (Export export : Export.values()) {
            client.get("/api/admin/articles/{article}/" + export.fileName());
        }
        client.call("PUT /api/admin/delivery-zones", "{'items':[]}");
        client.get(
                "/api/delivery-zones",
                "/api/admin/delivery-zones",
                "/api/admin/delivery-charges?goodsMinor=1000&currency=EUR&country=DE",
                "/api/delivery-charges?goodsMinor=1000&currency=EUR&country=DE");
    }

    void settle(FilledShop shop) {
        for (int count : BATCHES) {
            long saleId = shop.addSaleToSettle(2 * count);
            List<String> held = everyOther(saleId, 0, count);
            List<String> paid = everyOther(saleId, 1, count);
            String of = " of " + Figure.number(count) + " orders";
            client.set("settled", Ids.SALE.format(saleId));
            client.call("POST /api/admin/sales/{settled}/preload");
            client.call("GET /api/admin/packing-slips.html?saleId={settled}" + of);
            byte[] file = paid.stream()
                    .map(id -> id + ",T" + id + "\n")
                    .collect(Collectors.joining("", "order,tracking\n", ""))
                    .getBytes(UTF_8);
            client.upload("POST /api/admin/shipments/import/columns" + of, "text/csv", file);
            client.upload("POST /api/admin/shipments/import?preview=true" + of, "text/csv", file);
            client.upload("POST /api/admin/shipments/import" + of, "text/csv", file);
            client.get("/api/admin/sales/{settled}/buyer-groups" + of);
            batch("POST /api/admin/order-cancellations" + of, held);
            batch("POST /api/admin/order-refunds" + of, paid);
            client.call("POST /api/admin/sales/{settled}/end");
        }
        long saleId = shop.addSaleToSettle(2 * GROUP);
        client.set("settled", Ids.SALE.format(saleId));
        client.call("POST /api/admin/sales/{settled}/preload");
        client.call(
                "POST /api/admin/sales/{settled}/removals of " + GROUP + " orders",
                "{'orderIds':" + Json.text(everyOther(saleId, 0, GROUP)) + ",'refund':true,'ban':false}");
        client.call("POST /api/admin/sales/{settled}/end");
        client.call("POST /api/admin/sales/{settled}/refunds", "{}");
    }

    private void batch(String call, List<String> orderIds) {
        JsonNode outcome = client.call(call, Json.text(new OrderBatch(orderIds))).json;
        if (outcome.path("done").asInt() != orderIds.size()) {
            throw new HarnessFailure(call + " skipped some: " + outcome.at("/skipped/0"));
        }
    }

    private static List<String> everyOther(long saleId, int first, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> FilledShop.order(saleId, first + 2 * i))
                .toList();
    }
}
