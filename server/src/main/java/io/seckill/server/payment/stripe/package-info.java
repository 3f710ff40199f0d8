/** Stripe Checkout, through Stripe's SDK. */
@NullMarked
package io.seckill.server.payment.stripe;

import org.jspecify.annotations.NullMarked;
