package io.seckill.sim.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.order.OrderStatus;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** One visit to each route that can be called again and again. It leaves the shop nearly as it found it. */
final class Tour {
    private static final long FIRST_PHONE = 13_900_000_000L;
    private static final String TERMS = "'productId':'{product}','priceMinor':1000,'stock':10,'captcha':'none'";
    private static final String LATER = "{" + TERMS + ",'startsAt':'{soon}','endsAt':'{later}','draft':true}";
    private static final String SIZES = Stream.of("XS", "S", "M", "L", "XL")
            .map(size -> "{'sku':'{unique}-" + size + "','size':'" + size + "','priceMinor':5000,'stock':10}")
            .collect(Collectors.joining(","));
    private static final String ADDRESS = Json.text(FilledShop.DETAILS);

    private final TimedClient client;
    private final Surroundings outside;
    private final byte[] picture;
    private int visits;

    Tour(TimedClient client, Surroundings outside) throws IOException {
        this.client = client;
        this.outside = outside;
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(800, 800, BufferedImage.TYPE_INT_RGB), "png", png);
        picture = png.toByteArray();
        client.set("password", UUID.randomUUID());
        client.set(
                "guests",
                IntStream.range(0, 1000)
                        .mapToObj(i -> "'guest" + i + "@example.com'")
                        .collect(Collectors.joining(",")));
        client.set("partner", outside.partner().url());
        client.set(
                "smsSecret",
                "whsec_"
                        + Base64.getEncoder()
                                .encodeToString(UUID.randomUUID().toString().getBytes(UTF_8)));
        client.set("partnerPort", URI.create(outside.partner().url()).getPort());
    }

    void visit(FilledShop shop, long bigSaleId) throws InterruptedException, GeneralSecurityException {
        Instant now = Instant.now();
        client.set("unique", Ids.next());
        client.set("phone", FIRST_PHONE + ++visits);
        client.set("entrantPhone", FIRST_PHONE + 1000 + visits);
        client.set("newPhone", FIRST_PHONE + 2000 + visits);
        client.set("now", now);
        client.set("soon", now.plus(Duration.ofMinutes(5)));
        client.set("later", now.plus(Duration.ofHours(1)));
        client.set(
                "parcels",
                IntStream.rangeClosed(1, 1000)
                        .mapToObj(i -> "{'orderId':'" + FilledShop.order(bigSaleId, i * 5) + "','trackingNumber':'T"
                                + visits + "'}")
                        .collect(Collectors.joining(",")));
        client.set("rehearsed", shop.many);
        client.as("key");
        readSales();
        readOrders();
        changeProducts();
        changeSales();
        OrdersOut ordersOut = new OrdersOut(client);
        ordersOut.find(shop, bigSaleId);
        ordersOut.settle(shop);
        new SignInTour(client, outside.identities()).visit();
        new SettingsTour(client, picture, outside.wallets()).visit();
        new FairStartTour(client, outside.partner(), outside.stripe()).visit();
        signUp();
        buyAndPay();
        settle();
    }

    private void readSales() {
        client.get(
                "/health/live",
                "/health/ready",
                "/api/openapi.json",
                "/",
                "/api/time",
                "/api/shop",
                "/api/sign-in-options");
        client.get(
                "/api/sales",
                "/api/sales/{big}",
                "/api/campaigns/{campaign}",
                "/api/sales/{draw}/draw",
                "/api/sales/{draw}/draw/entries");
        client.get(
                "/api/admin/sales",
                "/api/admin/sales/{big}",
                "/api/admin/sales/{big}/audit",
                "/api/admin/sales/{draw}/draw");
        client.get(
                "/api/admin/campaigns", "/api/admin/campaigns/{campaign}", "/api/admin/status", "/api/admin/metrics");
        client.get("/api/admin/live", "/api/admin/sales/{big}/live", "/api/admin/sales/{big}/series");
        client.get("/api/admin/products", "/api/admin/products?q=nothing", "/api/admin/products/{stocked}");
        client.get(
                "/api/admin/articles",
                "/api/admin/articles?q=nothing",
                "/api/admin/campaigns/{campaign}/live",
                "/api/admin/campaigns/{campaign}/series");
        for (String part : List.of("preflight", "counts", "losses", "access", "guests")) {
            client.get("/api/admin/sales/{big}/" + part);
        }
        client.get("/api/admin/change-log", "/api/admin/change-log?about=s_nothing");
    }

    private void readOrders() {
        client.get("/api/admin/orders", "/api/admin/orders?cursor={paid}", "/api/admin/orders?campaignId={campaign}");
        client.get(
                "/api/admin/orders?phone={known}",
                "/api/admin/orders?shopperId={buyer}",
                "/api/admin/orders?orderId={paid}");
        for (OrderStatus status : OrderStatus.values()) {
            client.get(
                    "/api/admin/orders?status=" + Json.name(status),
                    "/api/admin/orders?saleId={big}&status=" + Json.name(status));
        }
        client.get("/api/admin/orders/{paid}", "/api/admin/payments", "/api/admin/payments?state=owed");
        client.get("/api/admin/payments?saleId={big}", "/api/admin/payments?campaignId={campaign}");
        client.get(
                "/api/admin/orders/{paid}/money",
                "/api/admin/refunds",
                "/api/admin/disputes",
                "/api/admin/payment-comparisons",
                "/api/admin/payment-methods?priceMinor=1000&currency=EUR");
        client.get("/api/admin/notices", "/api/admin/notices?orderId={paid}", "/api/admin/notices?state=failed");
        client.get("/api/admin/sales/{big}/statement", "/api/admin/campaigns/{campaign}/statement");
    }

    private void changeProducts() {
        client.call(
                        "POST /api/admin/products",
                        "{'sku':'{unique}','name':'Kettle','priceMinor':5000,'currency':'EUR','stock':100}")
                .keep("product", "/id");
        client.call("PATCH /api/admin/products/{stocked}", "{'name':'Kettle {unique}'}");
        String url = client.upload("PUT /api/admin/products/{product}/picture", "image/png", picture)
                .json
                .path("pictureUrl")
                .asText();
        client.set("picture", url.substring(url.lastIndexOf('/') + 1));
        client.get("/api/pictures/{picture}", "/api/admin/pictures/{picture}");
        client.call("DELETE /api/admin/products/{product}/picture");
        client.call("POST /api/admin/articles", "{'name':'Shirt','currency':'EUR','variants':[" + SIZES + "]}")
                .keep("shirt", "/id");
        client.call("PATCH /api/admin/articles/{shirt}", "{'name':'Shirt {unique}'}");
        client.upload("POST /api/admin/articles/{shirt}/pictures", "image/png", picture);
        client.call("PUT /api/admin/articles/{shirt}/pictures", "{'pictureUrls':[]}");
        client.get("/api/admin/articles/{shirt}");
    }

    private void changeSales() {
        client.call("POST /api/admin/sales", LATER).keep("sale", "/id");
        client.call("PATCH /api/admin/sales/{sale}", "{'stock':11}");
        client.call("POST /api/admin/sales/{sale}/copy", "{}").keep("copy", "/id");
        client.call("DELETE /api/admin/sales/{copy}");
        client.call("PUT /api/admin/sales/{sale}/guests of 1,000", "{'guests':[{guests}]}");
        client.call("POST /api/admin/sales/{sale}/schedule");
        client.call("POST /api/admin/sales/{sale}/end");
        client.call("POST /api/admin/campaigns", "{'name':'New','sales':[" + LATER + "]}")
                .keep("new", "/id");
        client.call("POST /api/admin/campaigns/{new}/copy", "{}");
        client.call("POST /api/admin/campaigns/{new}/schedule");
        client.call("POST /api/admin/campaigns/{new}/end");
        client.call("PATCH /api/admin/campaigns/{campaign}", "{'name':'{unique}'}");
        client.call("POST /api/admin/sales/{big}/stock adding", "{'delta':1}");
        client.call("POST /api/admin/sales/{big}/stock removing", "{'delta':-1}");
        for (String action : new String[] {"preload", "pause", "resume"}) {
            client.call("POST /api/admin/sales/{big}/" + action);
            client.call("POST /api/admin/campaigns/{campaign}/" + action);
        }
        client.call("POST /api/admin/rehearsals", "{'stock':10,'shoppers':{rehearsed}}")
                .keep("rehearsal", "/id");
        client.get(
                "/api/admin/rehearsals",
                "/api/admin/rehearsals/{rehearsal}/tally",
                "/api/admin/rehearsals/{rehearsal}/winners.csv");
        client.call("DELETE /api/admin/rehearsals/{rehearsal}");
    }

    private void signUp() throws InterruptedException {
        String code = "'phone':'{phone}','codeId':'{codeId}','code':'{code}'";
        askForCode("sign_up");
        client.call("POST /api/shoppers", "{" + code + ",'password':'{password}'}")
                .keep("shopper", "/id");
        askForCode("password_reset");
        client.call("POST /api/password-resets", "{" + code + ",'newPassword':'{password}'}");
        client.call("POST /api/sessions", "{'phone':'{phone}','password':'{password}'}")
                .keep("refresh", "/refreshToken");
        client.call("POST /api/sessions/refresh", "{'refreshToken':'{refresh}'}")
                .keep("token", "/accessToken");
        client.as("token");
        client.call("POST /api/me/password", "{'currentPassword':'{password}','newPassword':'{password}'}")
                .keep("token", "/accessToken");
        client.call("PUT /api/me/language", "{'language':'zh'}");
        client.get("/api/sales/{big}/reminder");
        client.call("DELETE /api/sales/{big}/reminder");
        client.call("PUT /api/delivery-details", ADDRESS);
        client.call("POST /api/addresses", ADDRESS.replace("Recipient", "Friend"))
                .keep("address", "/items/1/id");
        client.call("PUT /api/addresses/{address}", ADDRESS);
        client.call("POST /api/addresses/{address}/prefer").keep("address", "/items/1/id");
        client.call("DELETE /api/addresses/{address}");
        client.get("/api/me", "/api/delivery-details", "/api/addresses");
    }

    private void askForCode(String purpose) throws InterruptedException {
        client.call("POST /api/verification-codes", "{'phone':'{phone}','purpose':'" + purpose + "'}")
                .keep("codeId", "/codeId");
        client.set("code", outside.partner().nextCode());
    }

    private void buyAndPay() {
        client.get("/api/sales/{big}/captcha");
        client.call("POST /api/sales/{big}/path", "{}").keep("path", "/path");
        buy();
        client.call("POST /api/sales/{big}/orders/{order}/cancel");
        buy();
        client.as("key");
        client.call("POST /api/admin/orders/{order}/cancel");
        client.as("token");
        String link = buy().json.path("checkoutUrl").asText();
        client.set("reference", link.replaceFirst(".*\\?order=([^&]+).*", "$1"));
        client.call("PUT /api/sales/{big}/orders/{order}/delivery-details", ADDRESS);
        client.get(
                "/api/orders",
                "/api/sales/{big}/orders/{order}/delivery-details",
                "/api/sales/{big}/orders/{order}/delivery");
        client.get(
                "/api/sales/{big}/my-order",
                "/api/sales/{big}/my-access",
                "/api/sales/{big}/my-allowance",
                "/api/sales/{big}/orders/{order}/payment");
        String secret = client.fill("{secret}");
        client.signed("POST /api/checkout/quotes", "{'order':'{reference}'}", secret);
        client.signed(
                "POST /api/checkout/payments",
                "{'orderId':'{order}','reference':'{unique}','amountMinor':1000}",
                secret);
        client.get("/api/me/data");
        client.call("DELETE /api/delivery-details");
        client.call("DELETE /api/sessions/current");
    }

    private TimedClient.Answer buy() {
        client.call("POST /api/sales/{big}/buy/{path}").keep("order", "/orderId");
        return client.call("GET /api/sales/{big}/orders/{order}?wait=30");
    }

    private void settle() {
        client.as("key");
        client.call("POST /api/admin/orders/{order}/payments", "{'reference':'second {unique}','amountMinor':1000}")
                .keep("payment", "/paymentId");
        client.call("POST /api/admin/payments/{payment}/refunds", "{'amountMinor':1}");
        client.call("POST /api/admin/payments/{payment}/refund", "{}");
        client.call("PUT /api/admin/orders/{order}/delivery-details", ADDRESS);
        client.call("POST /api/admin/orders/{order}/refund", "{'restock':true}");
        client.call("POST /api/admin/shipments of 1,000 orders", "{'items':[{parcels}]}");
        client.call("POST /api/admin/shoppers/{shopper}/erase", "{}");
    }
}
