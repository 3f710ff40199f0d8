package io.seckill.server.democheckout;

import io.seckill.model.Json;
import io.seckill.model.Problem;
import io.seckill.model.client.ApiException;
import io.seckill.model.payment.PaymentCallback;
import io.seckill.model.payment.Quote;
import io.seckill.model.payment.QuoteRequest;
import io.seckill.model.payment.Receipt;
import io.seckill.server.partner.Signatures;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.util.UUID;
import java.util.function.Supplier;

/** The two calls that any checkout makes to Seckill. */
final class ShopClient {
    private static final long DEADLINE_MILLIS = 15_000;

    private final HttpClient http;
    private final Supplier<String> baseUrl;
    private final Signatures signatures;

    ShopClient(Vertx vertx, Supplier<String> baseUrl, String secret) {
        http = vertx.createHttpClient();
        this.baseUrl = baseUrl;
        signatures = new Signatures(secret);
    }

    Future<Quote> quote(String orderReference) {
        return post("/api/checkout/quotes", new QuoteRequest(orderReference, null, null), Quote.class);
    }

    Future<Receipt> report(PaymentCallback payment) {
        return post("/api/checkout/payments", payment, Receipt.class);
    }

    /** Fails with an {@link ApiException} where Seckill refuses. */
    private <T> Future<T> post(String path, Object message, Class<T> answer) {
        String body = Json.text(message);
        RequestOptions options = new RequestOptions()
                .setMethod(HttpMethod.POST)
                .setAbsoluteURI(baseUrl.get() + path)
                .setTimeout(DEADLINE_MILLIS);
        signatures.headers("msg_" + UUID.randomUUID(), body).forEach(options::putHeader);
        return http.request(options)
                .compose(request -> request.send(body)
                        .compose(response -> response.body().map(bytes -> {
                            if (response.statusCode() != 200) {
                                throw new ApiException(Json.read(bytes.toString(), Problem.class));
                            }
                            return Json.read(bytes.toString(), answer);
                        })));
    }
}
