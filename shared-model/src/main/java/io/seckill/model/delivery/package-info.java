/** Where an order goes, whom it is invoiced to, and its dispatch. */
@NullMarked
package io.seckill.model.delivery;

import org.jspecify.annotations.NullMarked;
