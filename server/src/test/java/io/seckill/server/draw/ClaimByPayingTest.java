package io.seckill.server.draw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.order.Order;
import io.seckill.model.payment.CheckoutEdit;
import io.seckill.model.payment.Quote;
import io.seckill.model.payment.QuoteRequest;
import io.seckill.server.fixture.Api;
import io.seckill.server.partner.Signatures;
import io.seckill.server.payment.StripeShop;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ClaimByPayingTest {
    private final StripeShop shop = StripeShop.shared();
    private final Lobby lobby = new Lobby(shop.node.sale(shop.node.fairStart(1))).enter(1, 1);
    private final Order turn = lobby.start().getFirst();

    private void assertClaimed() {
        Order order = lobby.read(turn.orderId());
        assertThat(order.claimBy()).isNull();
        assertThat(order.expiresAt()).isCloseTo(Instant.now().plusSeconds(600), within(Duration.ofSeconds(60)));
    }

    @Test
    void startingToPayClaimsATurn() {
        StripeShop.Held held = new StripeShop.Held(lobby.sale, lobby.shopperOf(turn), turn);
        new StripeShop.Held(lobby.sale, shop.node.shopper(), turn).ask().expect(ErrorCode.NOT_FOUND);
        assertThat(lobby.read(turn.orderId())).isEqualTo(turn);

        held.start();

        assertClaimed();
    }

    @Test
    void aCheckoutsQuoteClaimsATurn() {
        shop.admin
                .send("PUT", "/api/admin/checkout", new CheckoutEdit("https://shop.example/pay"))
                .expect(200);
        try {
            String reference = lobby.read(turn.orderId()).checkoutUrl().replaceFirst(".*[?&]order=([^&]*).*", "$1");
            String body = Json.text(new QuoteRequest(reference, null, null));
            Api checkout = shop.node.anonymous();
            for (var header : new Signatures(
                            shop.admin.get("/api/admin/checkout/secret").text("secret"))
                    .headers("msg_1", body)
                    .entrySet()) {
                checkout = checkout.with(header.getKey(), header.getValue());
            }

            Quote quote =
                    checkout.post("/api/checkout/quotes", body).expect(200).as(Quote.class);

            assertClaimed();
            assertThat(quote.payBy()).isEqualTo(lobby.read(turn.orderId()).expiresAt());
        } finally {
            shop.admin
                    .send("PUT", "/api/admin/checkout", new CheckoutEdit(null))
                    .expect(200);
        }
    }
}
