/** The shoppers' static pages, and what they need to know of the shop itself. */
@NullMarked
package io.seckill.server.storefront;

import org.jspecify.annotations.NullMarked;
