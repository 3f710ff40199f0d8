/** Delivery zones, with their fees and tax. */
@NullMarked
package io.seckill.model.zone;

import org.jspecify.annotations.NullMarked;
