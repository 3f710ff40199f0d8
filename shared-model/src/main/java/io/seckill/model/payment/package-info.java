/** Payments, refunds and the checkout's protocol. */
@NullMarked
package io.seckill.model.payment;

import org.jspecify.annotations.NullMarked;
