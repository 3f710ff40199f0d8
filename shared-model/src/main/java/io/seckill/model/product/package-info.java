/** Products and their import. */
@NullMarked
package io.seckill.model.product;

import org.jspecify.annotations.NullMarked;
