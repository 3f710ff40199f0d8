package io.seckill.model.payment;

import io.seckill.model.Doc;

public record QuoteRequest(
        @Doc("The `order` parameter of the checkout link") String order) {}
