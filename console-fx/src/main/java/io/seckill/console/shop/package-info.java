/** How the shop presents itself. */
@NullMarked
package io.seckill.console.shop;

import org.jspecify.annotations.NullMarked;
