/** Buying, following an order to its result, cancelling it, and letting it expire. */
@NullMarked
package io.seckill.server.order;

import org.jspecify.annotations.NullMarked;
