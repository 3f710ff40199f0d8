/** How the shop presents itself to shoppers. */
@NullMarked
package io.seckill.model.shop;

import org.jspecify.annotations.NullMarked;
