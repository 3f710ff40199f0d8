/** A stand-in for Stripe Checkout. */
@NullMarked
package io.seckill.standin.stripe;

import org.jspecify.annotations.NullMarked;
