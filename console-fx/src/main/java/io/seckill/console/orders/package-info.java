/** Orders, refunds that are due, statements and exports. */
@NullMarked
package io.seckill.console.orders;

import org.jspecify.annotations.NullMarked;
