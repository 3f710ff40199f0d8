/** What the shop needs of a payment provider, and the providers that it has set up. */
@NullMarked
package io.seckill.server.payment.provider;

import org.jspecify.annotations.NullMarked;
