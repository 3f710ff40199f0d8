/** The catalogue: searching, editing and importing products. */
@NullMarked
package io.seckill.console.products;

import org.jspecify.annotations.NullMarked;
