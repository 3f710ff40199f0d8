/** Orders as shoppers see them. */
@NullMarked
package io.seckill.model.order;

import org.jspecify.annotations.NullMarked;
