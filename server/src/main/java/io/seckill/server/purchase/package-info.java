/** One purchase, top to bottom. */
@NullMarked
package io.seckill.server.purchase;

import org.jspecify.annotations.NullMarked;
