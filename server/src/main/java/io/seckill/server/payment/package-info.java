/** Payments, refunds, and the protocol that a merchant's checkout speaks. */
@NullMarked
package io.seckill.server.payment;

import org.jspecify.annotations.NullMarked;
