/** A shopper as staff see them, and the copy of their data that they can download. */
@NullMarked
package io.seckill.model.customer;

import org.jspecify.annotations.NullMarked;
