/** Where the shop delivers, and what delivery and tax add to a price. */
@NullMarked
package io.seckill.server.zone;

import org.jspecify.annotations.NullMarked;
